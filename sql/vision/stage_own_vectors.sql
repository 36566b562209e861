INSERT INTO staged_vectors
SELECT
    photo_id,
    scale,
    codes
FROM packed_rows;
