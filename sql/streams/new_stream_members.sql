-- role: query
-- One row per timed photo of the users who have no streams yet, which are numbered after $last.
-- A stream is a period of one user's photos, a day at most.
WITH waiting AS MATERIALIZED (
    FROM timed_photos
    ANTI JOIN _internal.stream_members AS held
        ON timed_photos.user_id = held.user_id AND held.topic = $topic AND held.position = 1
),

shifted AS MATERIALIZED (
    SELECT
        photo_id,
        taken_at
    FROM waiting
    WHERE taken_at != moment
),

timed AS (  -- noqa: ST03
    SELECT
        photo_id,
        user_id,
        moment AS taken_at
    FROM waiting
),

members AS MATERIALIZED (FROM _internal.shooting_periods('timed', $stream_gap, 24)),

numbered AS (
    SELECT
        user_id,
        period_start,
        $last + row_number() OVER (ORDER BY period_start, user_id) AS stream_id,
        (min(number) - 1)::INTEGER AS photos_before
    FROM members
    GROUP BY user_id, period_start
)

SELECT
    numbered.stream_id,
    members.number - numbered.photos_before AS position,
    numbered.photos_before,
    members.period_start,
    members.photo_id,
    members.user_id,
    members.taken_at AS moment,
    coalesce(shifted.taken_at, members.taken_at) AS taken_at
FROM members
INNER JOIN numbered
    ON members.user_id = numbered.user_id AND members.period_start = numbered.period_start
LEFT JOIN shifted ON members.photo_id = shifted.photo_id;
