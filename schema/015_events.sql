-- The fitted evidence that an event has a place in albums: sums over people, beside the variances
-- that shuffled albums would give them. See sql/events/fitted_placings.sql.
CREATE TABLE _internal.event_placings (
    topic VARCHAR NOT NULL,
    event_id INTEGER NOT NULL,
    lateness DOUBLE NOT NULL,
    lateness_variance DOUBLE NOT NULL,
    outerness DOUBLE NOT NULL,
    outerness_variance DOUBLE NOT NULL
);

-- The events whose place is beyond chance. The others are themes.
CREATE TABLE _internal.ordered_events (
    topic VARCHAR NOT NULL,
    event_id INTEGER NOT NULL
);

ALTER TABLE _internal.global_event_pairs ADD COLUMN low DOUBLE;
ALTER TABLE _internal.global_event_pairs ADD COLUMN high DOUBLE;

-- The event that the model gave a photo, where the user has merged it into another.
ALTER TABLE _internal.album_labels ADD COLUMN fitted_id INTEGER;

-- A caption needs one of an event's keywords to belong to it, if the event has any.
ALTER TABLE _internal.event_words ADD COLUMN is_keyword BOOLEAN DEFAULT FALSE;

-- The fitted cost of changing event between neighbours that are `usual_seconds` apart.
CREATE TABLE _internal.event_pace (
    topic VARCHAR NOT NULL,
    change_cost DOUBLE NOT NULL,
    usual_seconds DOUBLE NOT NULL
);

-- What an album's rows were made from, so that only changed albums are made again.
-- See sql/events/album_sources.sql.
ALTER TABLE _internal.album_members ADD COLUMN origin UBIGINT;
ALTER TABLE _internal.album_members ADD COLUMN source_digest UBIGINT;
