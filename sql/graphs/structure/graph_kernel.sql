-- role: query
-- One row per graph and minute of the day that has photos: the kernel of eq. 6.
WITH minutes AS (
    SELECT DISTINCT minute FROM _internal.photo_pairs
    WHERE topic = $topic AND gap_seconds > 0
)

SELECT
    graphs.minute AS graph_minute,
    minutes.minute AS photo_minute,
    clock_kernel(graphs.minute, minutes.minute, $bandwidth) AS weight
FROM range(0, 1440, $time_step::INTEGER) AS graphs (minute)
CROSS JOIN minutes;
