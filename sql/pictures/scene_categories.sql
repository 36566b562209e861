-- role: query
-- idle without: photo_images
-- One row per photo of the topic and likely scene class: the c highest scores (section 2).
WITH best AS (
    SELECT
        links.photo_id,
        scores.scale,
        unnest(list_slice(list_grade_up(scores.codes, 'DESC'), 1, $nearest_codewords)) AS position,
        unnest(list_slice(list_sort(scores.codes, 'DESC'), 1, $nearest_codewords)) AS code
    FROM photo_topics
    INNER JOIN _internal.photo_images AS links ON photo_topics.photo_id = links.photo_id
    INNER JOIN _internal.image_vectors AS scores ON links.image_id = scores.image_id
    WHERE
        photo_topics.topic = $topic AND scores.descriptor = 'scene' AND scores.model = $scene_model
)

-- Classes of one name, such as ImageNet's two cranes, are one codeword.
SELECT
    best.photo_id,
    min(classes.name) AS category,
    sum(best.code) * max(best.scale)::DOUBLE AS score
FROM best
INNER JOIN _internal.scene_classes AS classes ON best.position = classes.position
WHERE classes.model = $scene_model AND best.code > 0
GROUP BY best.photo_id, lower(classes.name);
