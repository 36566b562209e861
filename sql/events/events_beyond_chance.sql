-- role: query
-- One row per event whose place in albums shuffling would not give: Neyman's smooth test with two
-- terms, so that an event in the middle counts too, at a false discovery rate of 5%.
WITH tested AS (
    SELECT
        event_id,
        exp(-(
            coalesce(sum(lateness) ** 2 / nullif(sum(lateness_variance), 0), 0)
            + coalesce(sum(outerness) ** 2 / nullif(sum(outerness_variance), 0), 0)
        ) / 2) AS p_value
    FROM _internal.event_placings
    WHERE topic = $topic
    GROUP BY event_id
),

-- Benjamini and Hochberg's rule.
ranked AS (
    SELECT
        *,
        p_value <= 0.05 * cume_dist() OVER (ORDER BY p_value) AS passes
    FROM tested
)

SELECT event_id FROM ranked
QUALIFY p_value <= max(p_value) FILTER (WHERE passes) OVER ();
