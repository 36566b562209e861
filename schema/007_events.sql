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

-- Sentence embeddings of the captions, when `text_model` is set.
CREATE TABLE _internal.caption_vectors (
    topic VARCHAR NOT NULL,
    photo_id VARCHAR NOT NULL,
    digest UBIGINT NOT NULL,
    vector FLOAT[] NOT NULL
);

-- A unit is a run of near-simultaneous photos. `is_ordered` is false where the time tells nothing.
CREATE TABLE _internal.album_members (
    topic VARCHAR NOT NULL,
    album_id VARCHAR NOT NULL,
    position INTEGER NOT NULL,
    photo_id VARCHAR NOT NULL,
    user_id VARCHAR NOT NULL,
    taken_at TIMESTAMP,
    is_ordered BOOLEAN NOT NULL,
    unit INTEGER NOT NULL
);

-- The fitted model: events, their words, and the probabilities used for decoding.
-- Event 0 is the miscellaneous one. `size` counts the sampled photos that it was fitted on;
-- `picture` and `sentence` are their mean vectors.
CREATE TABLE _internal.event_centres (
    topic VARCHAR NOT NULL,
    event_id INTEGER NOT NULL,
    name VARCHAR NOT NULL,
    size INTEGER NOT NULL,
    picture FLOAT[],
    sentence FLOAT[]
);

-- `weight` is the word's, `mentions` its count in the event, `centre` its part of the mean caption.
CREATE TABLE _internal.event_words (
    topic VARCHAR NOT NULL,
    event_id INTEGER NOT NULL,
    word VARCHAR NOT NULL,
    weight DOUBLE NOT NULL,
    mentions INTEGER NOT NULL,
    centre DOUBLE NOT NULL
);

CREATE TABLE _internal.event_links (
    topic VARCHAR NOT NULL,
    source_id INTEGER NOT NULL,
    target_id INTEGER NOT NULL,
    transition DOUBLE NOT NULL,
    precedence DOUBLE NOT NULL
);

-- The fitted ranking of `storyline order`: a positive weight means later in an album.
CREATE TABLE _internal.order_weights (
    topic VARCHAR NOT NULL,
    feature VARCHAR NOT NULL,
    scale DOUBLE NOT NULL,
    weight DOUBLE NOT NULL
);

-- Decoded albums. `digest` stands for an album's photos and content; unchanged ones are left alone.
CREATE TABLE _internal.album_decodings (
    topic VARCHAR NOT NULL,
    album_id VARCHAR NOT NULL,
    digest UBIGINT NOT NULL,
    solver VARCHAR NOT NULL,
    status VARCHAR NOT NULL,
    objective DOUBLE NOT NULL,
    gap DOUBLE NOT NULL,
    seconds DOUBLE NOT NULL
);

CREATE TABLE _internal.album_labels (
    topic VARCHAR NOT NULL,
    album_id VARCHAR NOT NULL,
    position INTEGER NOT NULL,
    photo_id VARCHAR NOT NULL,
    user_id VARCHAR NOT NULL,
    taken_at TIMESTAMP,
    is_ordered BOOLEAN NOT NULL,
    event_id INTEGER NOT NULL,
    segment INTEGER NOT NULL,
    score DOUBLE NOT NULL
);

-- What the decoded albums show.
CREATE TABLE _internal.event_profiles (
    topic VARCHAR NOT NULL,
    event_id INTEGER NOT NULL,
    photo_count BIGINT NOT NULL,
    album_count BIGINT NOT NULL,
    users BIGINT NOT NULL,
    usual_position DOUBLE
);

CREATE TABLE _internal.prototypical_captions (
    topic VARCHAR NOT NULL,
    event_id INTEGER NOT NULL,
    rank INTEGER NOT NULL,
    caption VARCHAR NOT NULL,
    photo_id VARCHAR NOT NULL,
    users BIGINT NOT NULL
);

CREATE TABLE _internal.local_event_pairs (
    topic VARCHAR NOT NULL,
    source_id INTEGER NOT NULL,
    target_id INTEGER NOT NULL,
    count BIGINT NOT NULL,
    users BIGINT NOT NULL,
    probability DOUBLE NOT NULL,
    crowd_probability DOUBLE NOT NULL
);

CREATE TABLE _internal.global_event_pairs (
    topic VARCHAR NOT NULL,
    source_id INTEGER NOT NULL,
    target_id INTEGER NOT NULL,
    count BIGINT NOT NULL,
    users BIGINT NOT NULL,
    probability DOUBLE NOT NULL,
    crowd_probability DOUBLE NOT NULL
);
