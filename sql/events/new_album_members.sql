-- role: query
-- One row per album and photo, for the origins that have no albums yet. Photos outside the source's
-- albums form albums by user, in periods of `album_window` hours.
-- Photos within `unit_gap` seconds of the one before share its unit (section 5).
WITH known AS (
    SELECT DISTINCT origin FROM _internal.album_members
    WHERE topic = $topic
),

members AS NOT MATERIALIZED (
    SELECT album_sources.* FROM album_sources
    ANTI JOIN known ON album_sources.origin = known.origin
),

-- Numbers sort faster than ids.
loose AS (  -- noqa: ST03
    SELECT
        source_digest AS photo_id,
        origin AS user_id,
        taken_at
    FROM members
    WHERE album_id IS NULL
),

gathered AS MATERIALIZED (
    SELECT
        members.*,
        hash(members.origin, periods.period_start) AS album
    FROM members
    LEFT JOIN _internal.shooting_periods('loose', $album_window, $album_window) AS periods
        ON members.source_digest = periods.photo_id AND members.origin = periods.user_id
),

-- A date without a time, or a time on more photos than a burst has, came from no camera's clock.
stamps AS (
    SELECT
        album,
        taken_at
    FROM gathered
    GROUP BY album, taken_at
    HAVING count(*) > CASE WHEN taken_at::TIME = TIME '00:00' THEN 1 ELSE 10 END
),

placed AS (
    SELECT
        gathered.*,
        row_number() OVER by_time AS position,
        gathered.taken_at IS NOT NULL AND stamps.taken_at IS NULL AS is_ordered,
        stamps.taken_at IS NULL
        AND lag(stamps.taken_at) OVER by_time IS NULL
        AND epoch_us(gathered.moment) - epoch_us(lag(gathered.moment) OVER by_time)
        <= 1e6 * $unit_gap AS joins_unit
    FROM gathered
    LEFT JOIN stamps ON gathered.album = stamps.album AND gathered.taken_at = stamps.taken_at
    WINDOW
        by_time AS (
            PARTITION BY gathered.album
            ORDER BY gathered.moment NULLS LAST, gathered.photo_id
        )
)

SELECT
    position,
    photo_id,
    user_id,
    taken_at,
    is_ordered,
    origin,
    source_digest,
    -- Named after the first photo: the id outlasts later photos, and does not tell the user.
    first_value(
        CASE WHEN position = 1 THEN coalesce(album_id, 'window-' || left(md5(photo_id), 16)) END
    ) OVER so_far AS album_id,
    count(CASE WHEN joins_unit IS NOT TRUE THEN 1 END) OVER so_far AS unit
FROM placed
WINDOW so_far AS (PARTITION BY album ORDER BY position ROWS UNBOUNDED PRECEDING);
