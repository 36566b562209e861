-- role: script
CREATE OR REPLACE TEMP TABLE staged_vectors (
    photo_id VARCHAR,
    scale FLOAT,
    codes TINYINT[]
);
