-- Transition probabilities, and the scores of evaluations.
-- A chain is one descriptor's model of the next photo: whether it stays, and else where it goes.

-- The chance that the next photo leaves its codeword, when it comes 2 ^ octave seconds later.
CREATE TABLE _internal.chain_gaps (
    topic VARCHAR NOT NULL,
    descriptor VARCHAR NOT NULL,
    octave INTEGER NOT NULL,
    leaving DOUBLE NOT NULL
);

-- `traffic` is the moves from and to it, plus 1, and `popularity` its share of that.
-- `odds_ratio` scales the odds of `leaving`. `staying` has the gap averaged out.
CREATE TABLE _internal.chain_nodes (
    topic VARCHAR NOT NULL,
    descriptor VARCHAR NOT NULL,
    codeword_id INTEGER NOT NULL,
    traffic DOUBLE NOT NULL,
    popularity DOUBLE NOT NULL,
    staying DOUBLE NOT NULL,
    odds_ratio DOUBLE NOT NULL
);

-- All-day moves between codewords that are near, or were seen in a row either way round.
-- What a source's probabilities leave of 1 goes to the other codewords, by popularity.
CREATE TABLE _internal.chain_links (
    topic VARCHAR NOT NULL,
    descriptor VARCHAR NOT NULL,
    source_id INTEGER NOT NULL,
    target_id INTEGER NOT NULL,
    moves DOUBLE NOT NULL,
    probability DOUBLE NOT NULL,
    log_gap DOUBLE NOT NULL
);

-- What predicted held-out users best, and the mean and spread of the moves' log gaps.
CREATE TABLE _internal.chain_smoothing (
    topic VARCHAR NOT NULL,
    descriptor VARCHAR NOT NULL,
    reverse_weight DOUBLE NOT NULL,
    prior_strength DOUBLE NOT NULL,
    bandwidth DOUBLE NOT NULL,
    shrinkage DOUBLE NOT NULL,
    graph_weight DOUBLE NOT NULL,
    log_gap DOUBLE NOT NULL,
    log_gap_spread DOUBLE NOT NULL
);

-- The lasso's edges. `evidence` is the kernel-weighted count of moves near that minute.
CREATE TABLE _internal.edge_probabilities (
    topic VARCHAR NOT NULL,
    graph_id INTEGER NOT NULL,
    minute INTEGER NOT NULL,
    lag INTEGER NOT NULL,
    source_id INTEGER NOT NULL,
    target_id INTEGER NOT NULL,
    coefficient DOUBLE NOT NULL,
    evidence DOUBLE NOT NULL,
    probability DOUBLE NOT NULL,
    move_probability DOUBLE,
    users BIGINT NOT NULL
);

CREATE TABLE _internal.summary_edges (
    topic VARCHAR NOT NULL,
    source_id INTEGER NOT NULL,
    target_id INTEGER NOT NULL,
    move_probability DOUBLE NOT NULL,
    users BIGINT NOT NULL
);

CREATE TABLE evaluations (
    topic VARCHAR NOT NULL,
    task VARCHAR NOT NULL,
    method VARCHAR NOT NULL,
    metric VARCHAR NOT NULL,
    value DOUBLE NOT NULL,
    low DOUBLE,
    high DOUBLE,
    cases BIGINT NOT NULL,
    users BIGINT NOT NULL,
    folds INTEGER NOT NULL,
    settings JSON NOT NULL,
    evaluated_at TIMESTAMP NOT NULL
);
COMMENT ON TABLE evaluations IS 'The scores of the latest `storyline evaluate` of each task.';
COMMENT ON COLUMN evaluations.topic IS 'The topic.';
COMMENT ON COLUMN evaluations.task IS 'next, fill, moves, order, segments or summaries.';
COMMENT ON COLUMN evaluations.method IS 'What was scored: `storyline`, a variant or a baseline.';
COMMENT ON COLUMN evaluations.metric IS 'What was measured.';
COMMENT ON COLUMN evaluations.value IS 'The score.';
COMMENT ON COLUMN evaluations.low IS 'Start of its 95% interval, from resampling users.';
COMMENT ON COLUMN evaluations.high IS 'End of that interval. Both are NULL with one user.';
COMMENT ON COLUMN evaluations.cases IS 'How many cases were scored.';
COMMENT ON COLUMN evaluations.users IS 'How many people those cases came from.';
COMMENT ON COLUMN evaluations.folds IS 'The folds asked for, where the task holds users out.';
COMMENT ON COLUMN evaluations.settings IS 'The settings that differed from the defaults.';
COMMENT ON COLUMN evaluations.evaluated_at IS 'When the evaluation ran, in UTC.';
