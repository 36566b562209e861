-- role: query
-- idle without: photos_with_content
-- The rows of event_sample. Read this way, it is drawn once for all the fits of a build.
SELECT * FROM event_sample;  -- noqa: AM04
