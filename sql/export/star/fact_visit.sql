-- role: query
-- One row per run of an outing's photos with one top codeword.
SELECT
    visits.topic,
    visits.descriptor,
    visits.topic || ':' || visits.stream_id AS stream_key, -- The outing.
    visits.position,
    visits.user_id,
    visits.topic || ':' || visits.codeword_id AS codeword_key, -- The codeword.
    visits.arrived_at,
    visits.left_at,
    visits.arrived_at::DATE AS date_key, -- The day of arrival.
    60 * hour(visits.arrived_at) + minute(visits.arrived_at) AS time_key, -- The minute of that day.
    epoch(visits.left_at - visits.arrived_at) AS seconds, -- From its first photo to its last.
    visits.photo_count,
    visits.is_first,
    visits.is_last,
    visits.leg,
    visits.is_tied,
    visits.descriptor = topics.main_descriptor AS is_main -- Whether it is of the main descriptor.
FROM visits
INNER JOIN topics ON visits.topic = topics.topic
ORDER BY visits.topic, visits.descriptor, visits.stream_id, visits.position;
