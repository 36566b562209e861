-- Transition probabilities, and the scores of evaluations.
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
