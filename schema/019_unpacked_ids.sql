-- The same tables as before, but their photo ids are not packed. Packing and unpacking those takes
-- a twentieth of a build, and only halves them. A column's compression cannot be altered.
ALTER TABLE _internal.photo_texts RENAME TO packed;
CREATE TABLE _internal.photo_texts ( -- noqa: PRS
    topic VARCHAR NOT NULL,
    photo_id VARCHAR NOT NULL USING COMPRESSION uncompressed,
    digest UBIGINT NOT NULL,
    caption VARCHAR,
    terms VARCHAR[] NOT NULL,
    tag_terms VARCHAR[] NOT NULL
);
INSERT INTO _internal.photo_texts BY NAME FROM _internal.packed;
DROP TABLE _internal.packed;

ALTER TABLE _internal.stream_members RENAME TO packed;
CREATE TABLE _internal.stream_members ( -- noqa: PRS
    topic VARCHAR NOT NULL,
    stream_id BIGINT NOT NULL,
    position INTEGER NOT NULL,
    photo_id VARCHAR NOT NULL USING COMPRESSION uncompressed,
    user_id VARCHAR NOT NULL,
    taken_at TIMESTAMP NOT NULL,
    moment TIMESTAMP,
    photos_before INTEGER,
    period_start DOUBLE
);
INSERT INTO _internal.stream_members BY NAME FROM _internal.packed;
DROP TABLE _internal.packed;

ALTER TABLE _internal.album_members RENAME TO packed;
CREATE TABLE _internal.album_members ( -- noqa: PRS
    topic VARCHAR NOT NULL,
    album_id VARCHAR NOT NULL,
    position INTEGER NOT NULL,
    photo_id VARCHAR NOT NULL USING COMPRESSION uncompressed,
    user_id VARCHAR NOT NULL,
    taken_at TIMESTAMP,
    is_ordered BOOLEAN NOT NULL,
    unit INTEGER NOT NULL,
    origin UBIGINT,
    source_digest UBIGINT
);
INSERT INTO _internal.album_members BY NAME FROM _internal.packed;
DROP TABLE _internal.packed;

ALTER TABLE _internal.photo_codes RENAME TO packed;
CREATE TABLE _internal.photo_codes ( -- noqa: PRS
    topic VARCHAR NOT NULL,
    photo_id VARCHAR NOT NULL USING COMPRESSION uncompressed,
    descriptor VARCHAR NOT NULL,
    codeword_id INTEGER NOT NULL,
    rank INTEGER NOT NULL,
    weight DOUBLE NOT NULL,
    digest UBIGINT,
    fitted_id INTEGER
);
INSERT INTO _internal.photo_codes BY NAME FROM _internal.packed;
DROP TABLE _internal.packed;

ALTER TABLE _internal.codeless_photos RENAME TO packed;
CREATE TABLE _internal.codeless_photos ( -- noqa: PRS
    topic VARCHAR NOT NULL,
    photo_id VARCHAR NOT NULL USING COMPRESSION uncompressed,
    descriptor VARCHAR NOT NULL,
    digest UBIGINT NOT NULL
);
INSERT INTO _internal.codeless_photos BY NAME FROM _internal.packed;
DROP TABLE _internal.packed;

ALTER TABLE _internal.album_labels RENAME TO packed;
CREATE TABLE _internal.album_labels ( -- noqa: PRS
    topic VARCHAR NOT NULL,
    album_id VARCHAR NOT NULL,
    position INTEGER NOT NULL,
    photo_id VARCHAR NOT NULL USING COMPRESSION uncompressed,
    user_id VARCHAR NOT NULL,
    taken_at TIMESTAMP,
    is_ordered BOOLEAN NOT NULL,
    event_id INTEGER NOT NULL,
    segment INTEGER NOT NULL,
    score DOUBLE NOT NULL,
    fitted_id INTEGER
);
INSERT INTO _internal.album_labels BY NAME FROM _internal.packed;
DROP TABLE _internal.packed;
