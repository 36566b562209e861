-- Flows that can be recounted from the moves, and itineraries.

-- `moment` orders a person's photos and measures their pauses, even where their clock goes back.
ALTER TABLE _internal.stream_members ADD COLUMN moment TIMESTAMP;
UPDATE _internal.stream_members SET moment = taken_at;

-- `photos_before` counts the user's photos in earlier streams. `period_start` orders the streams.
ALTER TABLE _internal.stream_members ADD COLUMN photos_before INTEGER;
ALTER TABLE _internal.stream_members ADD COLUMN period_start DOUBLE;

-- A user's photos are the items from `person` + 1 to `person` + `photos`, in order of time, and an
-- `outing` is the number before a stream's first item. These numbers last until the user's `digest`
-- changes, so a build adds to the tables that use them. They depend on the order of the loads.
CREATE TABLE _internal.stream_people (
    topic VARCHAR NOT NULL,
    user_id VARCHAR NOT NULL,
    person BIGINT NOT NULL,
    photos BIGINT NOT NULL,
    digest UBIGINT NOT NULL
);

CREATE TABLE _internal.item_codes (
    topic VARCHAR NOT NULL,
    person BIGINT NOT NULL,
    item BIGINT NOT NULL,
    descriptor VARCHAR NOT NULL,
    codeword_id INTEGER NOT NULL,
    rank INTEGER NOT NULL,
    weight DOUBLE NOT NULL
);

CREATE TABLE _internal.photo_pairs (
    topic VARCHAR NOT NULL,
    person BIGINT NOT NULL,
    outing BIGINT NOT NULL,
    lag INTEGER NOT NULL,
    source_item BIGINT NOT NULL,
    target_item BIGINT NOT NULL,
    minute INTEGER NOT NULL,
    gap_seconds DOUBLE NOT NULL,
    vote DOUBLE NOT NULL
);

CREATE TABLE _internal.top_steps (
    topic VARCHAR NOT NULL,
    person BIGINT NOT NULL,
    outing BIGINT NOT NULL,
    lag INTEGER NOT NULL,
    source_id INTEGER NOT NULL,
    target_id INTEGER NOT NULL,
    target_descriptor VARCHAR NOT NULL,
    minute INTEGER NOT NULL,
    octave INTEGER NOT NULL,
    is_chain BOOLEAN NOT NULL,
    arrives BOOLEAN NOT NULL,
    weight DOUBLE NOT NULL
);

-- A visit that a move reaches has `source_id` and `gap_seconds`. `moment` and `item` are those of
-- its first photo, and `seconds` go from there to its last.
ALTER TABLE _internal.stream_visits RENAME TO former_visits;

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
    is_last BOOLEAN NOT NULL,
    is_first BOOLEAN NOT NULL,
    is_tied BOOLEAN NOT NULL,
    gap_seconds DOUBLE,
    source_id INTEGER,
    leg INTEGER NOT NULL,
    person BIGINT,
    outing BIGINT,
    item BIGINT,
    moment TIMESTAMP NOT NULL,
    seconds DOUBLE NOT NULL
);

INSERT INTO _internal.stream_visits BY NAME
WITH spaced AS (
    SELECT
        *,
        arrived_at AS moment,
        epoch(left_at - arrived_at) AS seconds,
        position = 1 AS is_first,
        coalesce(
            arrived_at = lag(left_at) OVER in_order OR left_at = lead(arrived_at) OVER in_order,
            FALSE
        ) AS is_tied,
        nullif(epoch(arrived_at - lag(left_at) OVER in_order), 0) AS gap_seconds
    FROM _internal.former_visits
    WINDOW in_order AS (PARTITION BY topic, descriptor, stream_id ORDER BY position)
)

SELECT
    *,  -- noqa: AM04
    if(gap_seconds > 0, lag(codeword_id) OVER in_order, NULL) AS source_id,
    count_if(gap_seconds IS NULL) OVER in_order AS leg
FROM spaced
WINDOW in_order AS (PARTITION BY topic, descriptor, stream_id ORDER BY position);

DROP TABLE _internal.former_visits;

ALTER TABLE _internal.chain_smoothing DROP COLUMN graph_weight;

-- These stay NULL until a topic is built again.
ALTER TABLE _internal.summary_edges ADD COLUMN low DOUBLE;
ALTER TABLE _internal.summary_edges ADD COLUMN high DOUBLE;
ALTER TABLE _internal.summary_edges ADD COLUMN source_users BIGINT;
ALTER TABLE _internal.summary_edges ADD COLUMN other_probability DOUBLE;

ALTER TABLE _internal.edge_probabilities ADD COLUMN all_day_users BIGINT;
ALTER TABLE _internal.edge_probabilities ADD COLUMN low DOUBLE;
ALTER TABLE _internal.edge_probabilities ADD COLUMN high DOUBLE;
ALTER TABLE _internal.edge_probabilities ADD COLUMN source_users BIGINT;
ALTER TABLE _internal.edge_probabilities ADD COLUMN other_probability DOUBLE;
ALTER TABLE _internal.edge_probabilities ADD COLUMN basis VARCHAR;

CREATE TABLE _internal.itinerary_routes (
    topic VARCHAR NOT NULL,
    itinerary_id INTEGER NOT NULL,
    descriptor VARCHAR NOT NULL,
    stop_ids INTEGER[] NOT NULL
);

CREATE TABLE _internal.itinerary_followers (
    topic VARCHAR NOT NULL,
    itinerary_id INTEGER NOT NULL,
    stream_id BIGINT NOT NULL,
    user_id VARCHAR NOT NULL,
    started_at TIMESTAMP NOT NULL,
    ended_at TIMESTAMP NOT NULL
);

CREATE TABLE _internal.itinerary_profiles (
    topic VARCHAR NOT NULL,
    itinerary_id INTEGER NOT NULL,
    users BIGINT NOT NULL,
    streams BIGINT NOT NULL,
    new_users BIGINT NOT NULL,
    coverage DOUBLE NOT NULL,
    usual_start TIME NOT NULL,
    usual_minutes DOUBLE NOT NULL
);

CREATE TABLE _internal.visit_totals (
    topic VARCHAR NOT NULL,
    codeword_id INTEGER NOT NULL,
    users BIGINT NOT NULL,
    visits BIGINT NOT NULL,
    starts BIGINT NOT NULL,
    ends BIGINT NOT NULL,
    busiest_hour INTEGER,
    busiest_month INTEGER NOT NULL,
    min_stay_minutes DOUBLE,
    max_stay_minutes DOUBLE,
    stay_users BIGINT NOT NULL
);
