-- role: query
-- One row per stream and descriptor in which it has three different stops or more.
SELECT
    descriptor,
    stream_id,
    user_id
FROM _internal.stream_visits
WHERE topic = $topic
GROUP BY descriptor, stream_id, user_id
HAVING count(DISTINCT codeword_id) >= 3
