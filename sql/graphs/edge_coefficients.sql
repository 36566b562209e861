-- role: table
-- for each: stored_graphs
-- One row per positive coefficient of eq. 5, for each graph of the day.
-- The solver also serves users' own vectors, which have no visits, so it counts people by the
-- codes alone. An edge is kept only if the observed steps show as many.
WITH families AS (
    SELECT
        codeword_id,
        dense_rank() OVER (ORDER BY descriptor) AS family
    FROM _internal.codeword_profiles
    WHERE topic = $topic
),

solved AS MATERIALIZED (
    SELECT
        transition_lasso(
            (SELECT list((item, codeword_id, weight)) FROM item_codes),
            (
                SELECT list((source_item, target_item, lag, gain, weight, minute, person))
                FROM lasso_pairs
            ),
            (SELECT list((graph_minute, photo_minute, weight)) FROM graph_kernel),
            (SELECT list((codeword_id, family)) FROM families),
            ($lasso_penalty, $branch_share, (SELECT fewest.users FROM fewest_users AS fewest))
        ) AS edges
),

edges AS (SELECT unnest(edges, recursive := TRUE) FROM solved)

SELECT
    $graph_id AS graph_id,
    edges.fit AS minute,
    edges.lag,
    edges.source AS source_id,
    edges.target AS target_id,
    edges.coefficient
FROM edges
SEMI JOIN _internal.transition_totals AS totals
    ON
        totals.topic = $topic
        AND edges.lag = totals.lag
        AND edges.source = totals.source_id
        AND edges.target = totals.target_id
        AND totals.users >= (SELECT fewest.users FROM fewest_users AS fewest);
