-- One row: the key of this file's pseudonyms. No export holds it.
CREATE TABLE _internal.pseudonym_key (
    secret VARCHAR NOT NULL
);
INSERT INTO _internal.pseudonym_key SELECT uuid()::VARCHAR AS secret;
