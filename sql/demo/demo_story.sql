-- role: query
-- Each scene's likely next ones, around noon and in the evening.
WITH likely AS (
    SELECT
        source,
        minute,
        string_agg(
            printf('%s %.0f%%', target, 100 * move_probability), ', '
            ORDER BY move_probability DESC, target ASC
        ) AS targets
    FROM storyline_edges
    WHERE minute IN (780, 1170) AND move_probability >= 0.1
    GROUP BY source, minute
),

usual_times AS (
    SELECT
        label,
        avg(position) AS position
    FROM visits
    GROUP BY label
)

SELECT
    likely.source AS after,
    any_value(likely.targets) FILTER (WHERE likely.minute = 780) AS at_13_00,
    any_value(likely.targets) FILTER (WHERE likely.minute = 1170) AS at_19_30
FROM likely
INNER JOIN usual_times ON likely.source = usual_times.label
GROUP BY likely.source, usual_times.position
ORDER BY usual_times.position, likely.source;
