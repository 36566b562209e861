-- role: script
-- inputs: staged_vectors
DELETE FROM _internal.own_vectors
WHERE
    descriptor = $descriptor
    AND ($replace OR photo_id IN (SELECT staged_vectors.photo_id FROM staged_vectors));

INSERT INTO _internal.own_vectors
SELECT
    photo_id,
    $descriptor AS descriptor,
    scale,
    codes
FROM staged_vectors
WHERE
    photo_id IN (SELECT photos.photo_id FROM photos)
    AND rowid IN (
        SELECT min(repeats.rowid) FROM staged_vectors AS repeats
        GROUP BY repeats.photo_id
    );

DROP TABLE staged_vectors;
