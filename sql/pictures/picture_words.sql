-- role: query
-- One row per picture of the topic, with words for what it shows: its scene, else its colours.
WITH scenes AS (
    SELECT
        photo_id,
        first(category ORDER BY score DESC, category ASC) AS category
    FROM scene_categories
    GROUP BY photo_id
)

SELECT
    links.photo_id,
    coalesce(scenes.category, small.colours) AS word
FROM photo_topics
INNER JOIN _internal.photo_images AS links ON photo_topics.photo_id = links.photo_id
INNER JOIN _internal.image_thumbnails AS small ON links.image_id = small.image_id
LEFT JOIN scenes ON links.photo_id = scenes.photo_id
WHERE photo_topics.topic = $topic;
