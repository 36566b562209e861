-- role: query
-- inputs: solved_edges
-- One row per positive coefficient of eq. 5 that has enough people behind it.
-- The solver also serves users' own vectors, which have no visits, so it counts people by the
-- codes alone. An edge is kept only if the observed steps show as many.
SELECT
    $graph_id AS graph_id,
    edges.*  -- noqa: AM04
FROM solved_edges AS edges
SEMI JOIN _internal.transition_totals AS totals
    ON
        totals.topic = $topic
        AND edges.lag = totals.lag
        AND edges.source_id = totals.source_id
        AND edges.target_id = totals.target_id
        AND totals.users >= $fewest_users;
