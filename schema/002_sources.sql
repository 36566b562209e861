-- What the loaders write.
CREATE TABLE photos (
    photo_id VARCHAR NOT NULL,
    user_id VARCHAR NOT NULL,
    taken_at TIMESTAMP,
    time_status VARCHAR NOT NULL,
    uploaded_at TIMESTAMP,
    title VARCHAR,
    description VARCHAR,
    tags VARCHAR[],
    lat DOUBLE,
    lon DOUBLE,
    license VARCHAR,
    privacy VARCHAR,
    image_url VARCHAR
);

CREATE TABLE photo_topics (
    topic VARCHAR NOT NULL,
    photo_id VARCHAR NOT NULL
);

CREATE TABLE photo_extras (
    photo_id VARCHAR NOT NULL,
    name VARCHAR NOT NULL,
    value VARCHAR NOT NULL
);

-- Where a photo's pixels are: an absolute path, and a member of it if that is a zip archive.
CREATE TABLE _internal.photo_files (
    photo_id VARCHAR NOT NULL,
    path VARCHAR NOT NULL,
    member VARCHAR
);

CREATE TABLE _internal.source_album_photos (
    album_id VARCHAR NOT NULL,
    photo_id VARCHAR NOT NULL
);

CREATE TABLE _internal.source_albums (
    album_id VARCHAR NOT NULL,
    title VARCHAR
);

CREATE TABLE _internal.memberships (
    user_id VARCHAR NOT NULL,
    group_id VARCHAR NOT NULL
);

-- Contacts and the rows of friendship tables, in the direction that the source gave.
CREATE TABLE _internal.user_links (
    user_a VARCHAR NOT NULL,
    user_b VARCHAR NOT NULL,
    weight DOUBLE NOT NULL
);
