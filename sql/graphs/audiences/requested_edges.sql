-- role: query
-- One row per edge of one personal graph.
SELECT * FROM personal_edges  -- noqa: AM04
WHERE
    topic = $topic
    AND user_id IS NOT DISTINCT FROM $for_user::VARCHAR
    AND month IS NOT DISTINCT FROM $month::INTEGER
    AND near_lat IS NOT DISTINCT FROM $near_lat::DOUBLE
    AND near_lon IS NOT DISTINCT FROM $near_lon::DOUBLE
ORDER BY minute, lag, source_id, target_id;
