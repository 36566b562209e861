-- One row per personal graph of the topic.
SELECT
    user_id,
    month,
    near_lat,
    near_lon,
    graph_id
FROM _internal.graph_requests
WHERE topic = $topic
ORDER BY graph_id;
