-- role: query
-- One row per descriptor whose codewords k-means makes.
SELECT
    descriptor,
    count(*) AS photo_count
FROM clustered_photos
WHERE descriptor != 'position' OR $place_method = 'kmeans'
GROUP BY descriptor
ORDER BY descriptor;
