-- role: query
-- One row per edge of a graph and time point, other than a self-loop: its share of the departures
-- near that time, to which two people's worth of the whole day's share is added. With fewer than
-- five people near, the share and its interval are the whole day's.
WITH departures AS (  -- noqa: ST03
    SELECT
        {
            'minute': graphs.graph_minute,
            'lag': steps.lag,
            'source_id': steps.source_id,
            'descriptor': steps.target_descriptor
        } AS context,
        steps.target_id AS choice,
        steps.user_id,
        graphs.weight * sides.weight AS weight
    FROM observed_steps AS steps
    INNER JOIN side_weights AS sides ON steps.stream_id = sides.stream_id
    INNER JOIN nearby_graphs AS graphs ON steps.minute = graphs.photo_minute
    WHERE steps.source_id != steps.target_id
),

shares AS MATERIALIZED (FROM _internal.crowd_shares('departures', $moves_per_user)),

crowds AS (
    SELECT DISTINCT ON (context)
        context,
        context_users,
        least_size
    FROM shares
),

edges AS MATERIALIZED (
    SELECT
        chosen.minute,
        chosen.lag,
        chosen.source_id,
        chosen.target_id,
        {
            'minute': chosen.minute,
            'lag': chosen.lag,
            'source_id': chosen.source_id,
            'descriptor': targets.descriptor
        } AS context,
        struct_update(context, minute := -1) AS whole_day
    FROM _internal.edge_coefficients AS chosen
    INNER JOIN _internal.codeword_profiles AS targets
        ON chosen.topic = targets.topic AND chosen.target_id = targets.codeword_id
    WHERE
        chosen.topic = $topic
        AND chosen.graph_id = $graph_id
        AND chosen.source_id != chosen.target_id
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
    LEFT JOIN crowds ON edges.context = crowds.context
    LEFT JOIN shares AS near ON edges.context = near.context AND edges.target_id = near.choice
    LEFT JOIN shares AS all_day
        ON edges.whole_day = all_day.context AND edges.target_id = all_day.choice
)

SELECT
    minute,
    lag,
    source_id,
    target_id,
    estimate AS move_probability,
    users,
    least(_internal.wilson_bound(seen, worth, -1), estimate) AS low,
    greatest(_internal.wilson_bound(seen, worth, 1), estimate) AS high,
    source_users,
    _internal.left_over(sum(estimate) OVER (PARTITION BY context)) AS other_probability,
    if(is_timed, 'time of day', 'all day') AS basis
FROM estimated
