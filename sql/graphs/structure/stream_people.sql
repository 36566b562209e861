-- role: query
-- One row per stream, with a number for its user.
SELECT
    stream_id,
    dense_rank() OVER (ORDER BY user_id)::INTEGER AS person
FROM _internal.stream_members
WHERE topic = $topic AND position = 1;
