-- One row per photo with a usable time. A stream is one user's photos up to a pause
-- of `stream_gap` hours; a longer run than a day is cut every 24 hours from its start.
WITH timed AS (
    SELECT
        photos.photo_id,
        photos.user_id,
        photos.taken_at
    FROM photo_topics
    INNER JOIN photos ON photo_topics.photo_id = photos.photo_id
    WHERE photo_topics.topic = $topic AND photos.taken_at IS NOT NULL
),

pauses AS (
    SELECT
        *,
        row_number() OVER by_user AS user_position,
        coalesce(epoch(taken_at - lag(taken_at) OVER by_user) > 3600 * $stream_gap, TRUE)
            AS follows_pause
    FROM timed
    WINDOW by_user AS (PARTITION BY user_id ORDER BY taken_at, photo_id)
),

runs AS (
    SELECT
        *,
        max(taken_at) FILTER (WHERE follows_pause)
            OVER (PARTITION BY user_id ORDER BY user_position ROWS UNBOUNDED PRECEDING) AS run_start
    FROM pauses
),

days AS MATERIALIZED (
    SELECT
        *,
        floor(epoch(taken_at - run_start) / 86400) AS run_day
    FROM runs
),

numbered AS (
    SELECT
        user_id,
        run_start,
        run_day,
        min(user_position) AS first_position,
        row_number() OVER (ORDER BY run_start, user_id, run_day) AS stream_id
    FROM days
    GROUP BY user_id, run_start, run_day
)

SELECT
    numbered.stream_id,
    days.user_position - numbered.first_position + 1 AS position,
    days.photo_id,
    days.user_id,
    days.taken_at
FROM days
INNER JOIN numbered
    ON
        days.user_id = numbered.user_id
        AND days.run_start = numbered.run_start
        AND days.run_day = numbered.run_day;
