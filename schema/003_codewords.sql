-- Streams and codewords.
CREATE TABLE _internal.stream_members (
    topic VARCHAR NOT NULL,
    stream_id BIGINT NOT NULL,
    position INTEGER NOT NULL,
    photo_id VARCHAR NOT NULL,
    user_id VARCHAR NOT NULL,
    taken_at TIMESTAMP NOT NULL
);

-- The clusters of text, position and pictures. `spread` is the variance of the Gaussian weights.
CREATE TABLE _internal.codeword_centres (
    topic VARCHAR NOT NULL,
    descriptor VARCHAR NOT NULL,
    codeword_id INTEGER NOT NULL,
    centre FLOAT[] NOT NULL,
    spread DOUBLE NOT NULL,
    label VARCHAR NOT NULL
);

-- The dimensions of the text descriptor.
CREATE TABLE _internal.codeword_terms (
    topic VARCHAR NOT NULL,
    dimension INTEGER NOT NULL,
    term VARCHAR NOT NULL,
    weight DOUBLE NOT NULL
);

-- `rank` 1 is the photo's top codeword of that descriptor. `digest` stands for the encoded vector.
CREATE TABLE _internal.photo_codes (
    topic VARCHAR NOT NULL,
    photo_id VARCHAR NOT NULL,
    descriptor VARCHAR NOT NULL,
    codeword_id INTEGER NOT NULL,
    rank INTEGER NOT NULL,
    weight DOUBLE NOT NULL,
    digest UBIGINT
);

-- Codewords that are given, not clustered. `category` is the value without case or outer spaces.
CREATE TABLE _internal.category_codewords (
    topic VARCHAR NOT NULL,
    descriptor VARCHAR NOT NULL,
    codeword_id INTEGER NOT NULL,
    category VARCHAR NOT NULL,
    label VARCHAR NOT NULL
);

-- One row per codeword in use, with its fitted label.
CREATE TABLE _internal.codeword_profiles (
    topic VARCHAR NOT NULL,
    codeword_id INTEGER NOT NULL,
    descriptor VARCHAR NOT NULL,
    label VARCHAR NOT NULL,
    users BIGINT NOT NULL,
    photo_count BIGINT NOT NULL,
    lat DOUBLE,
    lon DOUBLE
);

CREATE TABLE _internal.stream_visits (
    topic VARCHAR NOT NULL,
    descriptor VARCHAR NOT NULL,
    stream_id BIGINT NOT NULL,
    position INTEGER NOT NULL,
    user_id VARCHAR NOT NULL,
    codeword_id INTEGER NOT NULL,
    arrived_at TIMESTAMP NOT NULL,
    left_at TIMESTAMP NOT NULL,
    photo_count BIGINT NOT NULL,
    is_last BOOLEAN NOT NULL
);
