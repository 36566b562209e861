-- role: script
-- Albums without photos, and scores that were measured on photos that are gone.
DELETE FROM _internal.source_albums
WHERE album_id NOT IN (SELECT kept.album_id FROM _internal.source_album_photos AS kept);

DELETE FROM evaluations
WHERE topic IN (
    SELECT changes.topic FROM _internal.pending_changes AS changes
    WHERE changes.table_name = 'model'
);
