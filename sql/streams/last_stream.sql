-- role: query
-- idle without: stream_members
-- The highest number of a stored stream, if there is one.
SELECT max(stream_id) AS stream_id FROM _internal.stream_members
WHERE topic = $topic
HAVING count(*) > 0
