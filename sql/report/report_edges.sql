-- role: query
-- One row per move between two of `report_nodes`: each source's six likeliest, at any time of day.
-- `all_day` and `by_time` are move probabilities in per cent; the latter follows `report_minutes`.
WITH timed AS (
    SELECT
        source_id,
        target_id,
        max(users) AS users,
        map(list(minute), list(move_probability)) AS chances
    FROM storyline_edges
    WHERE
        topic = $topic
        AND lag = 1
        AND source_id != target_id
        AND source_descriptor = target_descriptor
    GROUP BY source_id, target_id
),

times AS (SELECT list(minute ORDER BY minute) AS points FROM report_minutes)

SELECT
    timed.source_id,
    timed.target_id,
    timed.users,
    round(100 * coalesce(summary.move_probability, 0))::INTEGER AS all_day,
    list_transform(
        times.points, LAMBDA m: round(100 * coalesce(timed.chances[m], 0))::INTEGER
    ) AS by_time
FROM timed
CROSS JOIN times
LEFT JOIN storyline_summary AS summary
    ON
        summary.topic = $topic
        AND timed.source_id = summary.source_id
        AND timed.target_id = summary.target_id
WHERE
    timed.source_id IN (SELECT nodes.codeword_id FROM report_nodes AS nodes)
    AND timed.target_id IN (SELECT nodes.codeword_id FROM report_nodes AS nodes)
QUALIFY
    row_number() OVER (
        PARTITION BY timed.source_id
        ORDER BY all_day + list_max(by_time) / 2 DESC, timed.target_id ASC
    ) <= 6
ORDER BY timed.source_id ASC, all_day DESC, timed.target_id ASC;
