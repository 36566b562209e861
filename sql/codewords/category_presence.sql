-- role: query
-- idle without: photo_extras, photo_images
-- A category that the model lacks makes it outgrown.
SELECT DISTINCT
    descriptor || ' ' || category AS subject,
    1 AS amount
FROM photo_categories;
