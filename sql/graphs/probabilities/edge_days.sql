-- role: query
-- One row per edge of a graph: the audience's steps along it by quarter of an hour, and its
-- all-day probability. Only a chain's self-loops have `staying`, and it stands in for both.
WITH days AS (
    SELECT
        lag,
        source_id,
        target_id,
        sum(weight) AS steps,
        list({ 'middle': quarter, 'weight': weight }) AS quarters
    FROM edge_quarters
    GROUP BY lag, source_id, target_id
)

SELECT
    support.lag,
    support.source_id,
    support.target_id,
    support.target_descriptor,
    support.is_chain,
    days.quarters,
    support.is_chain AND support.source_id = support.target_id AS is_stay,
    if(is_stay AND $estimator = 'shrunk', support.staying, NULL) AS staying,
    CASE
        WHEN is_stay THEN 0
        WHEN support.is_chain THEN coalesce(links.probability, unlisted.share * support.popularity)
        ELSE (coalesce(days.steps, 0) + 0.1) / sum(coalesce(days.steps, 0) + 0.1) OVER alternatives
    END AS all_day
FROM graph_support AS support
INNER JOIN unlisted_shares AS unlisted ON support.source_id = unlisted.codeword_id
LEFT JOIN days
    ON
        support.lag = days.lag
        AND support.source_id = days.source_id
        AND support.target_id = days.target_id
LEFT JOIN audience_links AS links
    ON support.source_id = links.source_id AND support.target_id = links.target_id
WINDOW alternatives AS (PARTITION BY support.lag, support.source_id, support.target_descriptor)
