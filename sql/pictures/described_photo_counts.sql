-- role: query
-- idle without: photo_images, own_vectors
SELECT
    descriptor,
    count(*) AS photo_count
FROM described_photos
GROUP BY descriptor
ORDER BY descriptor;
