-- role: query
-- One row per visit to a codeword of the main descriptor, as the log that process-mining tools
-- read. A case is an outing. Where equal times hide the order, another case begins.
SELECT
    concat_ws(':', visits.topic, visits.stream_id, visits.descriptor, nullif(visits.leg, 1))
        AS case_id, -- An outing, or as much of it as has a known order.
    visits.label AS activity,
    visits.arrived_at AS timestamp,
    visits.left_at AS end_timestamp,
    visits.position,
    visits.user_id,
    visits.topic,
    visits.descriptor
FROM visits
INNER JOIN topics ON visits.topic = topics.topic AND visits.descriptor = topics.main_descriptor
ORDER BY visits.topic, visits.descriptor, visits.stream_id, visits.position;
