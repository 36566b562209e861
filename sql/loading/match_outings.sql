-- role: script
-- inputs: staged_photos
-- Counts a record as a match if it is within a day of one, with no pause of $stream_gap between.
UPDATE staged_photos SET is_match = TRUE
WHERE rowid IN (
    WITH pauses AS (
        SELECT
            rowid AS record,
            user_id,
            taken_at,
            if(is_match AND NOT is_excluded, taken_at, NULL) AS matched_at,
            epoch(taken_at - lag(taken_at) OVER (PARTITION BY user_id ORDER BY taken_at)) AS pause
        FROM staged_photos
        WHERE taken_at IS NOT NULL
    ),

    outings AS (
        SELECT
            *,
            count(*) FILTER (pause > 3600 * $stream_gap)
                OVER (PARTITION BY user_id ORDER BY taken_at) AS outing
        FROM pauses
    )

    SELECT record FROM outings
    QUALIFY count(matched_at) OVER (
        PARTITION BY user_id, outing ORDER BY taken_at
        RANGE BETWEEN INTERVAL 1 DAY PRECEDING AND INTERVAL 1 DAY FOLLOWING
    ) > 0
);
