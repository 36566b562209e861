-- role: query
-- How much there is to learn events from.
SELECT
    unnest(['photos with captions', 'photos with pictures']) AS subject,
    unnest([count(*) FILTER (WHERE has_caption), count(*) FILTER (WHERE has_picture)]) AS amount
FROM photos_with_content;
