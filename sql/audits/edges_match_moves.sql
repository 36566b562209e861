-- role: audit
-- The people of each move in a graph are those in `moves`: near its time of day, and all day.
WITH edges AS (
    SELECT
        stored.*,
        (builds.settings ->> 'bandwidth')::DOUBLE AS bandwidth
    FROM _internal.labelled_edges AS stored
    INNER JOIN builds ON stored.topic = builds.topic
    WHERE
        stored.lag = 1
        AND stored.source_descriptor = stored.target_descriptor
        AND stored.basis IS NOT NULL
)

SELECT
    edges.topic,
    edges.graph_id,
    edges.minute,
    edges.source,
    edges.target
FROM edges
LEFT JOIN moves
    ON
        edges.topic = moves.topic
        AND edges.source_id = moves.source_id
        AND edges.target_id = moves.target_id
GROUP BY edges.topic, edges.graph_id, edges.minute, edges.source, edges.target
HAVING
    any_value(edges.all_day_users) != count(DISTINCT moves.user_id)
    OR any_value(edges.users) != count(DISTINCT moves.user_id) FILTER (
        WHERE _internal.is_near(
            edges.minute, _internal.minute_of_day(moves.moved_at), edges.bandwidth
        )
    )
