-- What the loaders write. Photo ids hardly shrink, and packing them would take a fifth of a load.
CREATE TABLE photos ( -- noqa: PRS
    photo_id VARCHAR NOT NULL USING COMPRESSION uncompressed,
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
    image_url VARCHAR,
    machine_tags VARCHAR[],
    taken_raw VARCHAR,
    is_time_suspect BOOLEAN,
    utc_offset VARCHAR,
    updated_at TIMESTAMP,
    is_brief BOOLEAN
);
COMMENT ON TABLE photos IS 'One row per photo, whatever the number of dumps that hold it.';
COMMENT ON COLUMN photos.photo_id IS 'The id in the source; a hash of the file for a plain image.';
COMMENT ON COLUMN photos.user_id IS 'The photographer: a Flickr NSID, an alias or a given name.';
COMMENT ON COLUMN photos.taken_at IS 'The photographer''s wall clock. NULL unless it is usable.';
COMMENT ON COLUMN photos.time_status IS
'ok, or why taken_at is NULL: missing, invalid, unknown, after_upload, coarse or upload_echo.';
COMMENT ON COLUMN photos.uploaded_at IS 'When it was uploaded, in UTC.';
COMMENT ON COLUMN photos.title IS 'The title.';
COMMENT ON COLUMN photos.description IS 'The description, as plain text.';
COMMENT ON COLUMN photos.tags IS 'The tags, without machine tags. NULL when there are none.';
COMMENT ON COLUMN photos.lat IS 'Latitude in degrees.';
COMMENT ON COLUMN photos.lon IS 'Longitude in degrees.';
COMMENT ON COLUMN photos.license IS 'The name of the licence, such as CC BY 2.0.';
COMMENT ON COLUMN photos.privacy IS 'public, restricted (friends or family), private, or NULL.';
COMMENT ON COLUMN photos.image_url IS 'Where the picture is on the web.';
COMMENT ON COLUMN photos.machine_tags IS 'The tags of the form namespace:key=value.';
COMMENT ON COLUMN photos.taken_raw IS 'The time as the source gave it, where it is not usable.';
COMMENT ON COLUMN photos.is_time_suspect IS
'Whether taken_at looks like a reset clock: early on 1 January 1970, 1980 or 2000.';
COMMENT ON COLUMN photos.utc_offset IS 'The offset of taken_at from UTC, such as +02:00, if known.';
COMMENT ON COLUMN photos.updated_at IS 'When the record was last edited at its source, in UTC.';
COMMENT ON COLUMN photos.is_brief IS
'Whether only photo lists describe it. Their tags are in lower case, without spaces.';

CREATE TABLE photo_topics (
    topic VARCHAR NOT NULL,
    photo_id VARCHAR NOT NULL USING COMPRESSION uncompressed
);
COMMENT ON TABLE photo_topics IS 'Which photos belong to which topic. A photo may be in several.';
COMMENT ON COLUMN photo_topics.topic IS 'The topic.';
COMMENT ON COLUMN photo_topics.photo_id IS 'The photo.';

CREATE TABLE photo_extras (
    photo_id VARCHAR NOT NULL USING COMPRESSION uncompressed,
    name VARCHAR NOT NULL,
    value VARCHAR NOT NULL
);
COMMENT ON TABLE photo_extras IS
'The columns named with --keep or --codeword, and Flickr''s rotation and pools of a photo.';
COMMENT ON COLUMN photo_extras.photo_id IS 'The photo.';
COMMENT ON COLUMN photo_extras.name IS 'The name of the column.';
COMMENT ON COLUMN photo_extras.value IS 'Its value, as text.';

CREATE TABLE loads (
    load_id INTEGER PRIMARY KEY,
    loaded_at TIMESTAMP NOT NULL,
    sources VARCHAR NOT NULL,
    topics VARCHAR,
    added BIGINT NOT NULL,
    updated BIGINT NOT NULL,
    unchanged BIGINT NOT NULL,
    set_aside BIGINT NOT NULL
);
COMMENT ON TABLE loads IS 'One row per load. A repeat that changes nothing adds none.';
COMMENT ON COLUMN loads.load_id IS 'The number that `storyline forget --load` takes.';
COMMENT ON COLUMN loads.loaded_at IS 'When it ran, in UTC.';
COMMENT ON COLUMN loads.sources IS 'The names of its files and folders.';
COMMENT ON COLUMN loads.topics IS 'The topics of its photos.';
COMMENT ON COLUMN loads.added IS 'Photos that were new to the database.';
COMMENT ON COLUMN loads.updated IS 'Known photos that it changed or put into another topic.';
COMMENT ON COLUMN loads.unchanged IS 'Known photos that it left as they were.';
COMMENT ON COLUMN loads.set_aside IS 'Rows and files that it did not load.';

CREATE TABLE rejected_rows (
    source VARCHAR NOT NULL,
    location VARCHAR,
    reason VARCHAR NOT NULL,
    detail VARCHAR,
    photo_id VARCHAR,
    user_id VARCHAR,
    load_id INTEGER NOT NULL
);
COMMENT ON TABLE rejected_rows IS 'The rows and files that a load set aside.';
COMMENT ON COLUMN rejected_rows.source IS 'The file, as archive.zip!member if it is in an archive.';
COMMENT ON COLUMN rejected_rows.location IS 'The place in it, such as row 12. NULL: all of it.';
COMMENT ON COLUMN rejected_rows.reason IS 'A short code, such as video, private or unreadable.';
COMMENT ON COLUMN rejected_rows.detail IS 'What was wrong, in words.';
COMMENT ON COLUMN rejected_rows.photo_id IS 'The photo, where known.';
COMMENT ON COLUMN rejected_rows.user_id IS 'The person concerned, where known.';
COMMENT ON COLUMN rejected_rows.load_id IS 'The load that first met it.';

-- Where a photo's pixels are: an absolute path, and a member of it if that is a zip archive.
CREATE TABLE _internal.photo_files (
    photo_id VARCHAR NOT NULL,
    path VARCHAR NOT NULL,
    member VARCHAR
);

-- `position` is the place in the album's own list, where the source has one.
CREATE TABLE _internal.source_album_photos (
    album_id VARCHAR NOT NULL,
    photo_id VARCHAR NOT NULL USING COMPRESSION uncompressed,
    position INTEGER
);

CREATE TABLE _internal.source_albums (
    album_id VARCHAR NOT NULL,
    title VARCHAR
);

CREATE TABLE _internal.memberships (
    user_id VARCHAR NOT NULL,
    group_id VARCHAR NOT NULL,
    group_name VARCHAR
);

-- Contacts and the rows of friendship tables, in the direction that the source gave.
CREATE TABLE _internal.user_links (
    user_a VARCHAR NOT NULL,
    user_b VARCHAR NOT NULL,
    weight DOUBLE NOT NULL
);

-- The names that people chose for their Flickr URLs.
CREATE TABLE _internal.user_aliases (
    alias VARCHAR NOT NULL,
    user_id VARCHAR NOT NULL
);

-- Photos that some dump has marked private or restricted, so that no other one brings them back.
CREATE TABLE _internal.private_photos (
    photo_id VARCHAR NOT NULL,
    user_id VARCHAR,
    privacy VARCHAR NOT NULL
);

-- What each load brought, whether or not another one had brought it before.
CREATE TABLE _internal.load_photos (
    load_id INTEGER NOT NULL,
    topic VARCHAR NOT NULL,
    photo_id VARCHAR NOT NULL USING COMPRESSION uncompressed
);

CREATE TABLE _internal.load_links (
    load_id INTEGER NOT NULL,
    user_a VARCHAR NOT NULL,
    user_b VARCHAR NOT NULL
);

CREATE TABLE _internal.load_memberships (
    load_id INTEGER NOT NULL,
    user_id VARCHAR NOT NULL,
    group_id VARCHAR NOT NULL
);

-- Links that `fetch-images` does not try again.
CREATE TABLE _internal.dead_links (
    photo_id VARCHAR NOT NULL,
    url VARCHAR NOT NULL,
    reason VARCHAR NOT NULL
);
