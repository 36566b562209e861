-- role: query
-- inputs: event_sequences
-- At most one row: what a change of event should cost, from labels that content alone gives.
-- Neighbours agree beyond chance by Cohen's kappa. If labels were right, units two apart would
-- agree by its square; what they agree beyond that is flicker, as in A B A. Only long runs that
-- flicker need smoothing. Chance is each album's own, so a theme of a whole album does not count.
WITH counted AS (
    SELECT
        *,
        count(*) OVER (PARTITION BY album) - 1 AS others,
        (count(*) OVER (PARTITION BY album, event_id) - 1) / others AS share
    FROM event_sequences
    WHERE event_id <> 0
    QUALIFY others > 1
),

compared AS (
    SELECT
        avg(share) OVER (PARTITION BY album) AS chance,
        (event_id = lag(event_id) OVER in_album)::INTEGER AS is_like_last,
        (event_id = lag(event_id, 2) OVER in_album)::INTEGER AS is_like_last_but_one,
        epoch(taken_at - lag(taken_at) OVER in_album) AS seconds
    FROM counted
    WINDOW in_album AS (PARTITION BY album ORDER BY position)
),

kappas AS (
    SELECT
        avg(is_like_last - chance) / avg(1 - chance) AS near,
        avg(is_like_last_but_one - chance) / avg(1 - chance) AS far,
        median(seconds) AS usual_seconds
    FROM compared
    WHERE is_like_last_but_one IS NOT NULL AND chance < 1
)

SELECT
    -- The factor suits affinities from 0 to 1.
    round(55 * near * (far - near * near), 4) AS change_cost,
    usual_seconds
FROM kappas
WHERE near > 0 AND change_cost > 0 AND usual_seconds > 0;
