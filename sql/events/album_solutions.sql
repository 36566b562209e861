-- role: view
CREATE OR REPLACE VIEW album_solutions AS
SELECT
    decodings.topic,
    decodings.album_id,
    decodings.solver,
    decodings.status,
    decodings.objective,
    decodings.gap,
    decodings.seconds
FROM _internal.album_decodings AS decodings;

COMMENT ON VIEW album_solutions IS 'How each album''s events were found.';
COMMENT ON COLUMN album_solutions.topic IS 'The topic.';
COMMENT ON COLUMN album_solutions.album_id IS 'The album.';
COMMENT ON COLUMN album_solutions.solver IS
'What finished the job: presolve, search, gurobi or highs.';
COMMENT ON COLUMN album_solutions.status IS
'optimal when proved; otherwise time_limit or size_limit.';
COMMENT ON COLUMN album_solutions.objective IS 'The score of the labelling (eq. 1).';
COMMENT ON COLUMN album_solutions.gap IS
'How far the optimum may lie above the objective, relative to it.';
COMMENT ON COLUMN album_solutions.seconds IS 'The solver''s time.';
