-- role: query
-- The photos with a URL whose picture is missing, or is a download that may have been deleted.
-- One user's photos of a day stay together, so that a limited run gets whole streams.
-- Links that have failed come last, so that it does not ask for the same ones again.
SELECT
    photos.photo_id,
    photos.image_url,
    files.path,
    dead.photo_id IS NOT NULL AS is_dead
FROM photos
LEFT JOIN _internal.photo_files AS files ON photos.photo_id = files.photo_id
LEFT JOIN _internal.dead_links AS dead
    ON photos.photo_id = dead.photo_id AND photos.image_url = dead.url
LEFT JOIN _internal.failed_links AS failed ON photos.photo_id = failed.photo_id
WHERE
    photos.image_url IS NOT NULL
    AND (files.path IS NULL OR starts_with(files.path, $folder))
    AND ($topic IS NULL OR photos.photo_id IN (
        SELECT photo_topics.photo_id FROM photo_topics
        WHERE photo_topics.topic = $topic
    ))
ORDER BY
    failed.failed_at NULLS FIRST,
    photos.taken_at IS NULL,
    hash(photos.user_id, photos.taken_at::DATE), photos.taken_at, photos.photo_id;
