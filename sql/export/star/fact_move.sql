-- role: query
-- One row per pair of consecutive visits, as observed.
SELECT
    moves.topic,
    moves.descriptor,
    moves.topic || ':' || moves.stream_id AS stream_key, -- The outing.
    moves.position,
    moves.user_id,
    moves.topic || ':' || moves.source_id AS source_codeword_key, -- The codeword that is left.
    moves.topic || ':' || moves.target_id AS target_codeword_key, -- The codeword that is reached.
    moves.source,
    moves.target,
    moves.moved_at,
    moves.moved_at::DATE AS date_key, -- The day of the move.
    60 * hour(moves.moved_at) + minute(moves.moved_at) AS time_key, -- The minute of that day.
    moves.gap_seconds,
    moves.descriptor = topics.main_descriptor AS is_main -- Whether it is of the main descriptor.
FROM moves
INNER JOIN topics ON moves.topic = topics.topic
ORDER BY moves.topic, moves.descriptor, moves.stream_id, moves.position;
