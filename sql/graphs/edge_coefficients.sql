-- role: table
-- for each: stored_graphs
-- One row per positive coefficient of eq. 5, for each graph of the day.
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
            (
                $lasso_penalty,
                $branch_share,
                -- With nobody else in the topic, one user's habits are its story.
                (SELECT least($edge_users, count(DISTINCT person)) FROM lasso_pairs)
            )
        ) AS edges
),

edges AS (SELECT unnest(edges, recursive := TRUE) FROM solved)

SELECT
    $graph_id AS graph_id,
    fit AS minute,
    lag,
    source AS source_id,
    target AS target_id,
    coefficient
FROM edges;
