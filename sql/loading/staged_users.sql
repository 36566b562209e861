-- role: query
-- inputs: staged_aliases, staged_photos
-- The owners of a load's photos, and their aliases.
SELECT user_id FROM staged_photos
WHERE user_id IS NOT NULL
UNION
SELECT alias FROM staged_aliases;
