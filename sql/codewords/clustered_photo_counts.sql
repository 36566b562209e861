-- role: query
SELECT
    descriptor,
    count(*) AS photo_count
FROM clustered_photos
GROUP BY descriptor
ORDER BY descriptor;
