-- What `storyline merge` joined: the fitted `id` counts as `into_id`, which is not merged itself.
CREATE TABLE _internal.codeword_merges (
    topic VARCHAR NOT NULL,
    id INTEGER NOT NULL,
    into_id INTEGER NOT NULL
);

CREATE TABLE _internal.event_merges (
    topic VARCHAR NOT NULL,
    id INTEGER NOT NULL,
    into_id INTEGER NOT NULL
);
