-- role: audit
-- A picture that was read has one thumbnail, and one vector each of sift, hog and tiny.
WITH parts AS (
    SELECT image_id FROM _internal.image_thumbnails
    UNION ALL
    SELECT image_id FROM _internal.image_vectors
    WHERE descriptor IN ('sift', 'hog', 'tiny')
)

SELECT links.photo_id
FROM _internal.photo_images AS links
LEFT JOIN parts ON links.image_id = parts.image_id
WHERE links.problem IS NULL
GROUP BY links.photo_id
HAVING count(parts.image_id) != 4;
