-- role: query
-- The columns that --codeword and --keep have stored for a topic's photos.
SELECT DISTINCT photo_extras.name
FROM photo_extras
INNER JOIN photo_topics ON photo_extras.photo_id = photo_topics.photo_id
WHERE photo_topics.topic = $topic
ORDER BY photo_extras.name;
