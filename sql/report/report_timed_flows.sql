-- role: query
-- One row per move that `what_follows` gives from $source_ids at each of $minutes, those of most
-- people first.
-- The macro takes one label at a time, and each call searches all labels; so this reads its views.
WITH sources AS (SELECT unnest($source_ids::INTEGER[]) AS source_id),

timed AS MATERIALIZED (
    SELECT
        minute,
        source_id,
        target_id,
        users,
        source_users,
        move_probability,
        low,
        high,
        other_probability,
        basis
    FROM storyline_edges
    WHERE
        topic = $topic
        AND minute IN $minutes
        AND source_id IN (FROM sources)
        AND lag = 1
        AND source_id != target_id
        AND basis IS DISTINCT FROM 'all day'
        AND source_descriptor = target_descriptor
),

-- Where an hour's graph has no move from a source, the whole day's moves stand in.
gaps AS MATERIALIZED (
    SELECT
        stops.minute,
        summary.source_id
    FROM storyline_summary AS summary
    CROSS JOIN unnest($minutes::INTEGER[]) AS stops (minute)
    WHERE summary.topic = $topic AND summary.source_id IN (FROM sources)
    EXCEPT
    SELECT
        minute,
        source_id
    FROM timed
),

nearby AS (
    SELECT
        gaps.minute,
        gaps.source_id,
        moves.target_id,
        count(DISTINCT moves.user_id) FILTER (
            WHERE _internal.is_near(
                gaps.minute, _internal.minute_of_day(moves.moved_at), $bandwidth
            )
        ) AS users
    FROM gaps
    INNER JOIN moves ON moves.topic = $topic AND gaps.source_id = moves.source_id
    GROUP BY gaps.minute, gaps.source_id, ROLLUP (moves.target_id)  -- noqa: CP03
),

answers AS (
    FROM timed
    UNION ALL
    SELECT
        gaps.minute,
        summary.source_id,
        summary.target_id,
        movers.users,
        leavers.users AS source_users,
        summary.move_probability,
        summary.low,
        summary.high,
        summary.other_probability,
        'all day' AS basis
    FROM gaps
    INNER JOIN storyline_summary AS summary
        ON summary.topic = $topic AND gaps.source_id = summary.source_id
    LEFT JOIN nearby AS movers
        ON
            gaps.minute = movers.minute
            AND gaps.source_id = movers.source_id
            AND summary.target_id = movers.target_id
    LEFT JOIN nearby AS leavers
        ON
            gaps.minute = leavers.minute
            AND gaps.source_id = leavers.source_id
            AND leavers.target_id IS NULL
)

SELECT
    minute,
    source_id,
    target_id,
    users,
    source_users,
    round(100 * move_probability)::INTEGER AS share,
    round(100 * low)::INTEGER AS low,
    round(100 * high)::INTEGER AS high,
    round(100 * other_probability)::INTEGER AS other,
    basis = 'all day' AS is_all_day,
    row_number() OVER (
        PARTITION BY minute, source_id ORDER BY round(move_probability, 9) DESC, target_id ASC
    ) AS rank
FROM answers
ORDER BY minute ASC, users DESC, source_users DESC, source_id ASC, target_id ASC;
