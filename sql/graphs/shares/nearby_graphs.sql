-- role: query
-- One row per minute of the day and graph that it is near, with the kernel between them.
-- The whole day is one more graph, whose minute is -1.
WITH minutes AS (
    SELECT minute FROM _internal.top_steps
    WHERE topic = $topic
    UNION
    SELECT minute FROM observed_moves
)

SELECT
    minutes.minute::INTEGER AS photo_minute,
    graphs.minute::INTEGER AS graph_minute,
    if(graphs.minute < 0, 1, clock_kernel(graphs.minute, minutes.minute, $bandwidth)) AS weight
FROM minutes
CROSS JOIN unnest([-1] || range(0, 1440, $time_step::INTEGER)) AS graphs (minute)
WHERE graphs.minute < 0 OR _internal.is_near(graphs.minute, minutes.minute, $bandwidth)
