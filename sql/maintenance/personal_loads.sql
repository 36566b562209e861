-- role: query
-- One row per load whose photos are all one person's.
SELECT
    loaded.load_id,
    min(photos.user_id) AS user_id
FROM _internal.load_photos AS loaded
INNER JOIN photos ON loaded.photo_id = photos.photo_id
GROUP BY loaded.load_id
HAVING min(photos.user_id) = max(photos.user_id);
