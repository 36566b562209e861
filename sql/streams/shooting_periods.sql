-- role: macro
-- The photos of the relation named `timed`, each with the start of its period. A user's run of
-- photos ends at a pause of over `pause_hours`, and is cut every `longest_hours` from its start.
CREATE OR REPLACE MACRO _internal.shooting_periods(timed, pause_hours, longest_hours) AS TABLE  -- noqa: CP05,LT05
    WITH pauses AS (
        SELECT
            photo_id,
            user_id,
            taken_at,
            epoch(taken_at - lag(taken_at) OVER (PARTITION BY user_id ORDER BY taken_at)) AS pause
        FROM query_table(timed)
    ),

    runs AS (
        SELECT
            *,
            max(taken_at) FILTER (WHERE coalesce(pause > 3600 * pause_hours, TRUE))
                OVER (PARTITION BY user_id ORDER BY taken_at) AS run_start
        FROM pauses
    )

    SELECT
        photo_id,
        user_id,
        taken_at,
        epoch(run_start)
        + 3600 * longest_hours * floor(epoch(taken_at - run_start) / (3600 * longest_hours))
            AS period_start
    FROM runs;
