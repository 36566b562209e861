-- role: query
-- One row per photo of the topic.
SELECT
    photos.photo_id,
    photos.user_id,
    photos.lat,
    photos.lon
FROM photo_topics
INNER JOIN photos ON photo_topics.photo_id = photos.photo_id
WHERE photo_topics.topic = $topic;
