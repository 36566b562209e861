-- role: query
-- One row per photo of the topic that has a picture.
SELECT
    thumbnails.photo_id,
    thumbnails.jpeg
FROM thumbnails
INNER JOIN photo_topics ON thumbnails.photo_id = photo_topics.photo_id
WHERE photo_topics.topic = $topic
