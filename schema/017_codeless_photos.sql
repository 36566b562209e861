-- Photos that the fitted model gave no codeword of a descriptor, so that no build tries them again.
CREATE TABLE _internal.codeless_photos (
    topic VARCHAR NOT NULL,
    photo_id VARCHAR NOT NULL,
    descriptor VARCHAR NOT NULL,
    digest UBIGINT NOT NULL
);
