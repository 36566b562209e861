-- role: query
-- One row per move, weighted for its user's limit at its source.
SELECT
    stream_id,
    position,
    outing,
    person,
    descriptor,
    source_id,
    codeword_id AS target_id,
    _internal.minute_of_day(arrived_at) AS minute,
    _internal.log_gap(gap_seconds) AS log_gap,
    _internal.user_limit(count(*) OVER (PARTITION BY person, source_id), $moves_per_user) AS weight
FROM _internal.stream_visits
WHERE topic = $topic AND source_id IS NOT NULL
