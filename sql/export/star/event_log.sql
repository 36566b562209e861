-- role: query
-- One row per visit, as the log that process-mining tools read. A case is an outing.
SELECT
    concat_ws(':', visits.topic, visits.stream_id, visits.descriptor)
        AS case_id, -- An outing, told in the codewords of one descriptor.
    visits.label AS activity,
    visits.arrived_at AS timestamp,
    visits.left_at AS end_timestamp,
    visits.position,
    visits.user_id,
    visits.topic,
    visits.descriptor
FROM visits
ORDER BY visits.topic, visits.descriptor, visits.stream_id, visits.position;
