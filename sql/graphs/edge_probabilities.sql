-- role: table
-- for each: stored_graphs
-- idle without: edge_coefficients
-- One row per edge of a graph and time point: the model's probability, and what was observed.
-- A self-loop has people, and no share.
SELECT
    $graph_id AS graph_id,
    chances.*,  -- noqa: AM04
    observed.* EXCLUDE (minute, lag, source_id, target_id, users),
    coalesce(observed.users, stays.users, 0) AS users,
    totals.users AS all_day_users
FROM edge_chances AS chances
INNER JOIN _internal.transition_totals AS totals
    ON
        totals.topic = $topic
        AND chances.lag = totals.lag
        AND chances.source_id = totals.source_id
        AND chances.target_id = totals.target_id
LEFT JOIN edge_shares AS observed
    ON
        chances.minute = observed.minute
        AND chances.lag = observed.lag
        AND chances.source_id = observed.source_id
        AND chances.target_id = observed.target_id
LEFT JOIN stay_crowds AS stays
    ON
        chances.minute = stays.minute
        AND chances.lag = stays.lag
        AND chances.source_id = stays.source_id
        AND chances.target_id = stays.source_id
