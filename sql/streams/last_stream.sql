-- role: query
-- One row: the highest number of a stored stream, or 0.
SELECT coalesce(max(stream_id), 0) AS stream_id FROM _internal.stream_members
WHERE topic = $topic
