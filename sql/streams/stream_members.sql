-- role: table
-- One row per photo with a usable time. A stream is a period of one user's photos, a day at most.
WITH shifted AS MATERIALIZED (
    SELECT
        moments.photo_id,
        moments.moment,
        photos.taken_at
    FROM photos
    INNER JOIN _internal.photo_moments AS moments ON photos.photo_id = moments.photo_id
),

timed AS (  -- noqa: ST03
    SELECT
        photos.photo_id,
        photos.user_id,
        coalesce(shifted.moment, photos.taken_at) AS taken_at
    FROM photo_topics
    INNER JOIN photos ON photo_topics.photo_id = photos.photo_id
    LEFT JOIN shifted ON photos.photo_id = shifted.photo_id
    WHERE photo_topics.topic = $topic AND photos.taken_at IS NOT NULL
),

members AS MATERIALIZED (FROM _internal.shooting_periods('timed', $stream_gap, 24)),

numbered AS (
    SELECT
        user_id,
        period_start,
        row_number() OVER (ORDER BY period_start, user_id) AS stream_id
    FROM members
    GROUP BY user_id, period_start
)

SELECT
    numbered.stream_id,
    row_number() OVER (PARTITION BY numbered.stream_id ORDER BY members.taken_at, members.photo_id)
        AS position,
    members.photo_id,
    members.user_id,
    members.taken_at AS moment,
    coalesce(shifted.taken_at, members.taken_at) AS taken_at
FROM members
INNER JOIN numbered
    ON members.user_id = numbered.user_id AND members.period_start = numbered.period_start
LEFT JOIN shifted ON members.photo_id = shifted.photo_id;
