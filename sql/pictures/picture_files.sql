-- role: query
-- inputs: wanted_kinds
-- One row per photo of the topic that has a file, with what the last reading of it found.
-- `is_described`: its picture has every vector in `wanted_kinds`.
WITH described AS (
    SELECT vectors.image_id
    FROM _internal.image_vectors AS vectors
    INNER JOIN wanted_kinds AS kinds
        ON vectors.descriptor = kinds.descriptor AND vectors.model = kinds.model
    GROUP BY vectors.image_id
    HAVING count(*) = (SELECT count(*) FROM wanted_kinds)
)

SELECT
    files.photo_id,
    files.path,
    files.member,
    files.rotation,
    links.file_stamp,
    links.image_id,
    described.image_id IS NOT NULL AS is_described
FROM _internal.rotated_files AS files
INNER JOIN photo_topics ON files.photo_id = photo_topics.photo_id
LEFT JOIN _internal.photo_images AS links ON files.photo_id = links.photo_id
LEFT JOIN described ON links.image_id = described.image_id
WHERE photo_topics.topic = $topic
ORDER BY files.path, files.member, files.photo_id;
