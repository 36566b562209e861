-- Text, albums and events.

-- One row per photo with a title, description or tag. `caption` is NULL where they say nothing.
-- `digest` stands for the text that was analysed, so that unchanged photos are left alone.
CREATE TABLE _internal.photo_texts (
    topic VARCHAR NOT NULL,
    photo_id VARCHAR NOT NULL,
    digest UBIGINT NOT NULL,
    caption VARCHAR,
    terms VARCHAR[] NOT NULL,
    tag_terms VARCHAR[] NOT NULL
);
