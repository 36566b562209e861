-- role: query
-- One row per photo with a usable time. `moment` orders them even where a clock goes back.
WITH shifted AS MATERIALIZED (FROM _internal.photo_moments)

SELECT
    photos.photo_id,
    photos.user_id,
    photos.taken_at,
    coalesce(shifted.moment, photos.taken_at) AS moment
FROM photo_topics
INNER JOIN photos ON photo_topics.photo_id = photos.photo_id
LEFT JOIN shifted ON photos.photo_id = shifted.photo_id
WHERE photo_topics.topic = $topic AND photos.taken_at IS NOT NULL
