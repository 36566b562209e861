-- role: table
-- One row per album and photo. Photos outside the source's albums form albums by user, in periods
-- of `album_window` hours.
-- Photos within `unit_gap` seconds of the one before share its unit (section 5).
WITH members AS (
    SELECT
        photos.photo_id,
        photos.user_id,
        photos.taken_at,
        listed.album_id
    FROM photo_topics
    INNER JOIN photos ON photo_topics.photo_id = photos.photo_id
    LEFT JOIN _internal.source_album_photos AS listed ON photos.photo_id = listed.photo_id
    WHERE photo_topics.topic = $topic
),

loose AS (  -- noqa: ST03
    FROM members
    WHERE album_id IS NULL AND taken_at IS NOT NULL
),

windows AS MATERIALIZED (FROM _internal.shooting_periods('loose', $album_window, $album_window)),

-- Named after the first photo: the id outlasts later photos, and does not tell the user.
window_ids AS (
    SELECT
        user_id,
        period_start,
        'window-' || left(md5(arg_min(photo_id, (taken_at, photo_id))), 16) AS album_id
    FROM windows
    GROUP BY user_id, period_start
),

gathered AS MATERIALIZED (
    SELECT
        photo_id,
        user_id,
        taken_at,
        album_id
    FROM members
    WHERE album_id IS NOT NULL
    UNION ALL
    SELECT
        windows.photo_id,
        windows.user_id,
        windows.taken_at,
        window_ids.album_id
    FROM windows
    INNER JOIN window_ids
        ON windows.user_id = window_ids.user_id AND windows.period_start = window_ids.period_start
),

-- A date without a time, or a time on more photos than a burst has, came from no camera's clock.
stamps AS (
    SELECT
        album_id,
        taken_at
    FROM gathered
    GROUP BY album_id, taken_at
    HAVING count(*) > CASE WHEN taken_at::TIME = TIME '00:00' THEN 1 ELSE 10 END
),

-- Where clocks go back, the camera's time is out of order.
timed AS (
    SELECT
        gathered.*,
        coalesce(moments.moment, gathered.taken_at) AS moment
    FROM gathered
    LEFT JOIN _internal.photo_moments AS moments ON gathered.photo_id = moments.photo_id
),

placed AS (
    SELECT
        timed.*,
        row_number() OVER by_time AS position,
        timed.taken_at IS NOT NULL AND stamps.taken_at IS NULL AS is_ordered,
        stamps.taken_at IS NULL
        AND lag(stamps.taken_at) OVER by_time IS NULL
        AND epoch(timed.moment - lag(timed.moment) OVER by_time) <= $unit_gap
            AS joins_unit
    FROM timed
    LEFT JOIN stamps ON timed.album_id = stamps.album_id AND timed.taken_at = stamps.taken_at
    WINDOW
        by_time AS (
            PARTITION BY timed.album_id
            ORDER BY timed.moment NULLS LAST, timed.photo_id
        )
)

SELECT
    album_id,
    position,
    photo_id,
    user_id,
    taken_at,
    is_ordered,
    sum((joins_unit IS NOT TRUE)::INTEGER)
        OVER (PARTITION BY album_id ORDER BY position ROWS UNBOUNDED PRECEDING) AS unit
FROM placed;
