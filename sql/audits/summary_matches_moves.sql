-- role: audit
-- The people of each all-day edge and of its source are those in `moves`, and an edge has enough.
WITH crowds AS (
    SELECT
        topic,
        source_id,
        target_id,
        count(DISTINCT user_id) AS users
    FROM moves
    GROUP BY GROUPING SETS ((topic, source_id, target_id), (topic, source_id))
),

fewest AS (
    SELECT
        builds.topic,
        least(
            any_value(builds.settings ->> 'edge_users')::INTEGER, count(DISTINCT streams.user_id)
        ) AS users
    FROM builds
    INNER JOIN streams ON builds.topic = streams.topic
    GROUP BY builds.topic
)

SELECT
    edges.topic,
    edges.source,
    edges.target
FROM storyline_summary AS edges
INNER JOIN fewest ON edges.topic = fewest.topic
LEFT JOIN crowds AS movers
    ON
        edges.topic = movers.topic
        AND edges.source_id = movers.source_id
        AND edges.target_id = movers.target_id
LEFT JOIN crowds AS leavers
    ON
        edges.topic = leavers.topic
        AND edges.source_id = leavers.source_id
        AND leavers.target_id IS NULL
WHERE
    edges.source_users IS NOT NULL
    AND (
        edges.users IS DISTINCT FROM movers.users
        OR edges.source_users IS DISTINCT FROM leavers.users
        OR edges.users < fewest.users
    )
