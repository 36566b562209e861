-- role: query
SELECT
    descriptor,
    count(*) AS photo_count
FROM described_photos
GROUP BY descriptor
ORDER BY descriptor;
