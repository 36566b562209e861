-- role: macro
-- The photos of the relation named `timed`, each with the start of its period. A user's run of
-- photos ends at a pause of over `pause_hours`, and is cut every `longest_hours` from its start.
-- `number` counts the user's photos from 1.
CREATE OR REPLACE MACRO _internal.shooting_periods(timed, pause_hours, longest_hours) AS TABLE  -- noqa: CP05,LT05
    WITH pauses AS (
        SELECT
            photo_id,
            user_id,
            taken_at,
            row_number() OVER by_time AS number,
            epoch(taken_at - lag(taken_at) OVER by_time) AS pause
        FROM query_table(timed)
        WINDOW by_time AS (PARTITION BY user_id ORDER BY taken_at, photo_id)
    ),

    runs AS (
        SELECT
            *,
            max(CASE WHEN pause <= 3600 * pause_hours THEN NULL ELSE taken_at END)
                OVER (PARTITION BY user_id ORDER BY number ROWS UNBOUNDED PRECEDING) AS run_start
        FROM pauses
    )

    SELECT
        photo_id,
        user_id,
        taken_at,
        number,
        epoch(run_start)
        + 3600 * longest_hours * floor(epoch(taken_at - run_start) / (3600 * longest_hours))
            AS period_start
    FROM runs;
