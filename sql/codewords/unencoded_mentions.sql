-- role: query
-- One row per photo whose words are yet to be searched for a place, numbered from 0.
SELECT
    row_number() OVER () - 1 AS row_index,
    unlocated.photo_id,
    unlocated.digest
FROM unlocated_photos AS unlocated
ANTI JOIN encoded_photos AS done
    ON unlocated.photo_id = done.photo_id AND done.descriptor = 'position';
