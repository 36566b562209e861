-- One row per graph and minute of the day with photos: the kernel of eq. 6.
-- Minutes that weigh a millionth of the graph's nearest one are left out.
WITH minutes AS (SELECT DISTINCT minute FROM photo_pairs)

SELECT
    graphs.minute::INTEGER AS graph_minute,
    minutes.minute AS photo_minute,
    clock_kernel(graphs.minute, minutes.minute, $bandwidth) AS weight
FROM range(0, 1440, $time_step::INTEGER) AS graphs (minute)
CROSS JOIN minutes
QUALIFY weight > 1e-6 * max(weight) OVER (PARTITION BY graphs.minute);
