-- `first_load` is set where the table has only gained the rows of new photos, from that load on.
ALTER TABLE _internal.pending_changes ADD COLUMN first_load INTEGER;

-- One row per codeword and person: their photos that have it first, and where those were taken.
CREATE TABLE _internal.codeword_users (
    topic VARCHAR NOT NULL,
    codeword_id INTEGER NOT NULL,
    user_id VARCHAR NOT NULL,
    photo_count INTEGER NOT NULL,
    lat DOUBLE,
    lon DOUBLE
);

COMMENT ON COLUMN evaluations.task IS
'next, fill, moves, order, segments, summaries or captions.';
