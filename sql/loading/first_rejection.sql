-- role: query
-- inputs: staged_rejections
-- Why the first thing in some files was set aside.
SELECT
    file,
    place,
    coalesce(detail, reason) AS cause
FROM staged_rejections
WHERE file IN (SELECT unnest($files::INTEGER[]))
ORDER BY file, place
LIMIT 1;
