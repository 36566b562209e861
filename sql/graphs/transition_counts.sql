-- role: view
CREATE OR REPLACE VIEW transition_counts AS
SELECT
    totals.topic,
    totals.source_id,
    totals.target_id,
    sources.label AS source,
    targets.label AS target,
    totals.count,
    totals.users
FROM _internal.transition_totals AS totals
INNER JOIN codewords AS sources
    ON totals.topic = sources.topic AND totals.source_id = sources.codeword_id
INNER JOIN codewords AS targets
    ON totals.topic = targets.topic AND totals.target_id = targets.codeword_id
WHERE totals.lag = 1;

COMMENT ON VIEW transition_counts IS
'How often one codeword follows another in consecutive photos, over the whole day.';
COMMENT ON COLUMN transition_counts.topic IS 'The topic.';
COMMENT ON COLUMN transition_counts.source_id IS 'The earlier photo''s codeword.';
COMMENT ON COLUMN transition_counts.target_id IS 'The later photo''s codeword.';
COMMENT ON COLUMN transition_counts.source IS 'The label of source_id.';
COMMENT ON COLUMN transition_counts.target IS 'The label of target_id.';
COMMENT ON COLUMN transition_counts.count IS
'The plain sum of the two codewords'' weights multiplied, over all consecutive photos.';
COMMENT ON COLUMN transition_counts.users IS
'How many people made this step between top codewords. Within a descriptor, those in `moves`.';
