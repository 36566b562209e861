-- role: query
-- One row per photo of the topic. A step that mends its rows after photos were added sees only
-- the revisited ones.
SELECT
    photos.photo_id,
    photos.user_id,
    photos.taken_at,
    photos.lat,
    photos.lon
FROM photo_topics
INNER JOIN photos ON photo_topics.photo_id = photos.photo_id
WHERE photo_topics.topic = $topic AND $sees_all
UNION ALL
FROM revisited_photos
WHERE NOT $sees_all;
