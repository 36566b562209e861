-- role: script
-- inputs: staged_photos, staged_plain
-- Stores the latest hashes of a load's plain pictures.
MERGE INTO _internal.plain_pictures AS held -- noqa: PRS
USING (
    SELECT
        staged_photos.photo_id,
        arg_max(staged_plain.file_hash, staged_plain.file) AS file_hash,
        arg_max(staged_plain.scan_hash, staged_plain.file) AS scan_hash
    FROM staged_plain
    INNER JOIN staged_photos ON staged_plain.file = staged_photos.file
    GROUP BY staged_photos.photo_id
) AS staged ON held.photo_id = staged.photo_id
WHEN MATCHED THEN UPDATE SET file_hash = staged.file_hash, scan_hash = staged.scan_hash
WHEN NOT MATCHED THEN INSERT VALUES (staged.photo_id, staged.file_hash, staged.scan_hash);
