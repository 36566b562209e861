-- role: query
-- One row per move in a graph and time point: its people near that time, and its share of the
-- departures then, to which two people's worth of the whole day's share is added. With fewer than
-- five people near, the share and its interval are the whole day's.
-- A fork is the steps that compete for a share. A context is a fork at one time, as one number.
WITH edges AS MATERIALIZED (
    SELECT
        chosen.minute,
        chosen.lag,
        chosen.source_id,
        chosen.target_id,
        targets.descriptor,
        dense_rank() OVER (ORDER BY chosen.lag, chosen.source_id, targets.descriptor) * 2000 AS fork
    FROM _internal.edge_coefficients AS chosen
    INNER JOIN _internal.codeword_profiles AS targets
        ON chosen.topic = targets.topic AND chosen.target_id = targets.codeword_id
    WHERE
        chosen.topic = $topic
        AND chosen.graph_id = $graph_id
        AND chosen.source_id != chosen.target_id
),

forks AS (SELECT DISTINCT * EXCLUDE (minute, target_id) FROM edges),

taken AS MATERIALIZED (
    SELECT
        forks.fork,
        steps.target_id,
        steps.minute,
        coalesce(sides.weight, 1) AS weight,
        if(count(*) OVER (PARTITION BY forks.fork, steps.person) = 1, -1, steps.person) AS person
    FROM observed_moves AS steps
    INNER JOIN forks
        ON
            steps.lag = forks.lag
            AND steps.source_id = forks.source_id
            AND steps.target_descriptor = forks.descriptor
    LEFT JOIN side_weights AS sides ON steps.outing = sides.outing
),

departures AS (  -- noqa: ST03
    SELECT
        taken.fork + graphs.graph_minute AS context,
        taken.target_id AS choice,
        taken.person,
        graphs.weight * taken.weight AS weight
    FROM taken
    INNER JOIN nearby_graphs AS graphs ON taken.minute = graphs.photo_minute
),

shares AS MATERIALIZED (FROM _internal.crowd_shares('departures', $moves_per_user)),

crowds AS (
    SELECT DISTINCT ON (context)
        context,
        context_users,
        least_size
    FROM shares
),

estimated AS (
    SELECT
        edges.*,
        coalesce(near.users, 0) AS users,
        coalesce(crowds.context_users, 0) AS source_users,
        source_users >= 5 AS is_timed,
        coalesce(if(is_timed, near.share, all_day.share), 0) AS seen,
        coalesce(if(is_timed, coalesce(near.size, crowds.least_size), all_day.size), 0) AS worth,
        if(
            is_timed,
            _internal.shrunk(
                seen * crowds.least_size, crowds.least_size, coalesce(all_day.share, 0), 2
            ),
            seen
        ) AS estimate
    FROM edges
    LEFT JOIN crowds ON edges.fork + edges.minute = crowds.context
    LEFT JOIN shares AS near
        ON edges.fork + edges.minute = near.context AND edges.target_id = near.choice
    LEFT JOIN shares AS all_day
        ON edges.fork - 1 = all_day.context AND edges.target_id = all_day.choice
)

SELECT
    minute,
    lag,
    source_id,
    target_id,
    users,
    estimate AS move_probability,
    least(_internal.wilson_bound(seen, worth, -1), estimate) AS low,
    greatest(_internal.wilson_bound(seen, worth, 1), estimate) AS high,
    source_users,
    _internal.left_over(sum(estimate) OVER (PARTITION BY fork, minute)) AS other_probability,
    if(is_timed, 'time of day', 'all day') AS basis
FROM estimated
