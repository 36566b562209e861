-- role: table
-- for each: stored_graphs
-- One row per edge of a graph and time point: the model's probability, and what was observed.
WITH stays AS (
    SELECT DISTINCT
        lag,
        source_id,
        user_id,
        minute
    FROM observed_steps
    WHERE source_id = target_id
),

stayers AS (
    SELECT
        graphs.graph_minute AS minute,
        stays.lag,
        stays.source_id,
        stays.source_id AS target_id,
        count(DISTINCT stays.user_id) AS users
    FROM stays
    INNER JOIN nearby_graphs AS graphs ON stays.minute = graphs.photo_minute
    WHERE graphs.graph_minute >= 0
    GROUP BY graphs.graph_minute, stays.lag, stays.source_id
),

observed AS (
    FROM edge_shares
    UNION ALL BY NAME
    FROM stayers
)

SELECT  -- noqa: AM04
    $graph_id AS graph_id,
    chances.*,
    observed.* EXCLUDE (minute, lag, source_id, target_id, users),
    coalesce(observed.users, 0) AS users,
    totals.users AS all_day_users
FROM edge_chances AS chances
INNER JOIN _internal.transition_totals AS totals
    ON
        totals.topic = $topic
        AND chances.lag = totals.lag
        AND chances.source_id = totals.source_id
        AND chances.target_id = totals.target_id
LEFT JOIN observed
    ON
        chances.minute = observed.minute
        AND chances.lag = observed.lag
        AND chances.source_id = observed.source_id
        AND chances.target_id = observed.target_id
