-- role: query
-- One row per descriptor whose codewords k-means makes.
SELECT
    descriptor,
    photo_count
FROM descriptor_counts
WHERE descriptor != 'position' OR $place_method = 'kmeans'
ORDER BY descriptor;
