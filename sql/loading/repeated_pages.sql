-- role: query
-- inputs: staged_photos
-- The photo lists in which every photo is also in an earlier one, as when a search runs past
-- the 4,000 results that Flickr gives.
WITH listed AS (
    SELECT
        file,
        min(file) OVER (PARTITION BY photo_id) AS first_file
    FROM staged_photos
    WHERE file IN (SELECT unnest($pages::INTEGER[]))
)

SELECT file FROM listed
GROUP BY file
HAVING bool_and(first_file < file)
ORDER BY file;
