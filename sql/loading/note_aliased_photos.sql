-- role: script
-- inputs: photo_changes
-- The stored photos whose owner is about to go from an alias to an NSID.
INSERT INTO photo_changes (photo_id, table_name)
SELECT
    photo_id,
    'photos' AS table_name
FROM photos
WHERE user_id IN (SELECT user_aliases.alias FROM _internal.user_aliases);
