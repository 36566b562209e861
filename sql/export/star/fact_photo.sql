-- role: query
-- One row per photo and topic.
SELECT
    photo_topics.topic,
    photos.photo_id,
    photos.user_id,
    members.topic || ':' || members.stream_id AS stream_key, -- Its outing, if it has a time.
    members.position,
    photos.taken_at,
    photos.taken_at::DATE AS date_key, -- The day on which it was taken.
    60 * hour(photos.taken_at) + minute(photos.taken_at) AS time_key -- The minute of that day.
FROM photo_topics
INNER JOIN photos ON photo_topics.photo_id = photos.photo_id
LEFT JOIN stream_photos AS members
    ON photo_topics.topic = members.topic AND photo_topics.photo_id = members.photo_id
ORDER BY photo_topics.topic, photos.photo_id;
