-- Has rows from an erasure until the file is written anew: deleted rows stay in a file's bytes.
CREATE TABLE _internal.recent_erasures (
    photo_count BIGINT NOT NULL
);

-- Earlier releases did not note it when a photo turned private.
INSERT INTO _internal.recent_erasures
SELECT count(*) AS photo_count FROM _internal.private_photos
HAVING count(*) > 0;

-- The rows of private_photos that were a forgotten person's. An id can spell its owner's name.
CREATE TABLE _internal.forgotten_private_photos (
    id_digest VARCHAR NOT NULL,
    privacy VARCHAR NOT NULL
);

-- Links that `fetch-images` could not follow, but tries again after the others.
CREATE TABLE _internal.failed_links (
    photo_id VARCHAR NOT NULL,
    failed_at TIMESTAMP NOT NULL
);
