-- role: script
-- The temporary tables of one load. `file` numbers its files in the order of reading, and `place`
-- is a row or line in that file.
CREATE OR REPLACE TEMP TABLE staged_photos AS
SELECT
    photos.*, -- noqa: AM04
    NULL::INTEGER AS file,
    NULL::BIGINT AS place,
    NULL::TINYINT AS detail,
    NULL::VARCHAR AS problem,
    NULL::BOOLEAN AS is_match,
    NULL::BOOLEAN AS is_excluded,
    NULL::BOOLEAN AS hides_position,
    NULL::VARCHAR AS topic,
    NULL::VARCHAR AS album_id,
    NULL::VARCHAR AS path,
    NULL::VARCHAR AS member,
    NULL::VARCHAR[] AS extras
FROM photos
WHERE FALSE;

CREATE OR REPLACE TEMP TABLE staged_albums (
    file INTEGER, album_id VARCHAR, title VARCHAR, photo_id VARCHAR, position INTEGER
);
CREATE OR REPLACE TEMP TABLE staged_pictures (
    file INTEGER, photo_id VARCHAR, path VARCHAR, member VARCHAR
);
CREATE OR REPLACE TEMP TABLE staged_plain (file INTEGER, file_hash VARCHAR, scan_hash VARCHAR);

CREATE OR REPLACE TEMP TABLE staged_links (
    file INTEGER, place BIGINT, user_a VARCHAR, user_b VARCHAR, weight DOUBLE
);
CREATE OR REPLACE TEMP TABLE staged_memberships (
    file INTEGER, place BIGINT, user_id VARCHAR, group_id VARCHAR, group_name VARCHAR
);
CREATE OR REPLACE TEMP TABLE staged_aliases (file INTEGER, alias VARCHAR, user_id VARCHAR);
CREATE OR REPLACE TEMP TABLE staged_rejections (
    file INTEGER, place BIGINT, reason VARCHAR, detail VARCHAR, photo_id VARCHAR, user_id VARCHAR
);

-- The plain pictures of earlier loads that a record of this one describes.
CREATE OR REPLACE TEMP TABLE claimed_pictures (picture_id VARCHAR, photo_id VARCHAR);

-- For --whole-streams: the days around the matches that a first pass found.
CREATE TEMP TABLE IF NOT EXISTS matched_days (user_id VARCHAR, day DATE);

-- The source tables that the merge has changed for a photo. `topic` is set if only that one is hit.
CREATE OR REPLACE TEMP TABLE photo_changes (photo_id VARCHAR, table_name VARCHAR, topic VARCHAR);

-- The photos that the load holds several times or that are stored already, those of them whose
-- records differ, and their topics.
CREATE OR REPLACE TEMP TABLE contested_photos (photo_id VARCHAR, is_stored BOOLEAN);
CREATE OR REPLACE TEMP TABLE disputed_photos (photo_id VARCHAR);
CREATE OR REPLACE TEMP TABLE contested_topics (topic VARCHAR, photo_id VARCHAR);

-- The records that need no merge, and those that do.
CREATE OR REPLACE TEMP VIEW fresh_records AS
FROM staged_photos
ANTI JOIN contested_photos ON staged_photos.photo_id = contested_photos.photo_id;

-- Within one file, a hash of the content settles a tie: the order of the rows does not matter.
CREATE OR REPLACE TEMP VIEW contested_records AS
SELECT
    staged_photos.*, -- noqa: AM04
    hash(
        staged_photos.user_id, staged_photos.taken_at, staged_photos.taken_raw,
        staged_photos.uploaded_at, staged_photos.title, staged_photos.description,
        staged_photos.tags, staged_photos.lat, staged_photos.lon, staged_photos.license,
        staged_photos.image_url, staged_photos.extras
    ) AS tiebreak
FROM staged_photos
SEMI JOIN contested_photos ON staged_photos.photo_id = contested_photos.photo_id;
