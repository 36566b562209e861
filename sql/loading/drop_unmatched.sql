-- role: script
-- inputs: staged_photos
-- A photo stays if one of its records matches the filters and none is excluded.
DELETE FROM staged_photos
WHERE if(
    photo_id IS NULL,
    is_excluded OR NOT is_match,
    photo_id NOT IN (
        SELECT kept.photo_id FROM staged_photos AS kept
        WHERE kept.photo_id IS NOT NULL
        GROUP BY kept.photo_id
        HAVING bool_or(kept.is_match) AND NOT bool_or(kept.is_excluded)
    )
);
