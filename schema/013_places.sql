-- The descriptor that tells each built topic best.
CREATE TABLE _internal.main_descriptors (
    topic VARCHAR NOT NULL,
    descriptor VARCHAR NOT NULL
);

-- Until the next build weighs the evidence: a given column, then places, text and pictures.
INSERT INTO _internal.main_descriptors
WITH sizes AS (
    SELECT
        topic,
        descriptor,
        2 * sum(photo_count) >= max(sum(photo_count)) OVER (PARTITION BY topic) AS is_common
    FROM _internal.codeword_profiles
    GROUP BY topic, descriptor
)

SELECT
    sizes.topic,
    sizes.descriptor
FROM sizes
LEFT JOIN _internal.topic_settings AS chosen ON sizes.topic = chosen.topic
QUALIFY row_number() OVER (
    PARTITION BY sizes.topic
    ORDER BY
        sizes.descriptor = json_extract_string(chosen.settings, 'codeword_column') DESC,
        sizes.is_common DESC,
        list_position(['position', 'text', 'scene'], sizes.descriptor) ASC,
        sizes.descriptor ASC
) = 1;

-- The places that were loaded with `--places`. A NULL topic means every topic.
-- A place is an outline (WKB), or else a point with a radius in metres, which may be NULL.
CREATE TABLE _internal.own_places (
    topic VARCHAR,
    file_name VARCHAR NOT NULL,
    name VARCHAR NOT NULL,
    lat DOUBLE NOT NULL,
    lon DOUBLE NOT NULL,
    radius DOUBLE,
    outline BLOB
);

-- The fitted places. The analyst's have a radius or an outline; the crowd's stand at their peak.
CREATE TABLE _internal.places (
    topic VARCHAR NOT NULL,
    codeword_id INTEGER NOT NULL,
    label VARCHAR NOT NULL,
    is_own BOOLEAN NOT NULL,
    lat DOUBLE NOT NULL,
    lon DOUBLE NOT NULL,
    radius DOUBLE,
    outline BLOB
);

-- A position is in the place of its nearest spot, if that is within `reach` metres.
CREATE TABLE _internal.place_spots (
    topic VARCHAR NOT NULL,
    codeword_id INTEGER NOT NULL,
    lat DOUBLE NOT NULL,
    lon DOUBLE NOT NULL,
    reach DOUBLE NOT NULL
);

-- Phrases that clearly name one place.
CREATE TABLE _internal.place_phrases (
    topic VARCHAR NOT NULL,
    codeword_id INTEGER NOT NULL,
    phrase VARCHAR NOT NULL
);

-- Coordinates that a site gives to photos of a whole town. They count as no position.
CREATE TABLE _internal.town_pins (
    topic VARCHAR NOT NULL,
    lat DOUBLE NOT NULL,
    lon DOUBLE NOT NULL
);

-- The centres of text clusters that are not worth a codeword. Photos nearest to one get none.
CREATE TABLE _internal.idle_centres (
    topic VARCHAR NOT NULL,
    descriptor VARCHAR NOT NULL,
    centre FLOAT[] NOT NULL
);

-- The photo's top codeword under the fitted model, where the user has merged that into another.
ALTER TABLE _internal.photo_codes ADD COLUMN fitted_id INTEGER;
