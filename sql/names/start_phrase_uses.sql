-- role: script
-- The phrases of a sample can outgrow memory, so DuckDB holds them.
CREATE OR REPLACE TEMP TABLE phrase_uses (
    photo INTEGER,
    phrase VARCHAR,
    spelling VARCHAR,
    words INTEGER,
    is_common BOOLEAN,
    is_tag BOOLEAN,
    is_whole BOOLEAN
);
