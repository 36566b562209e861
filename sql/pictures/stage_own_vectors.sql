-- role: script
-- inputs: packed_rows, staged_vectors
INSERT INTO staged_vectors
SELECT
    photo_id,
    scale,
    codes
FROM packed_rows;
