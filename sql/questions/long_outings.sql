-- role: query
-- One row per stream and descriptor in which it has three different stops or more.
WITH visits AS NOT MATERIALIZED (
    FROM _internal.stream_visits
    WHERE topic = $topic
)

SELECT
    descriptor,
    stream_id,
    user_id
FROM visits
WHERE
    outing IN (
        SELECT third.outing FROM visits AS third
        WHERE third.position = 3
    )
GROUP BY descriptor, stream_id, user_id
HAVING count(DISTINCT codeword_id) >= 3
