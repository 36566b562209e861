-- role: query
-- inputs: forgotten_photos
-- Picture files that only forgotten photos use.
SELECT files.path
FROM _internal.photo_files AS files
LEFT JOIN forgotten_photos AS forgotten ON files.photo_id = forgotten.photo_id
GROUP BY files.path
HAVING bool_and(forgotten.photo_id IS NOT NULL);
