-- role: query
-- One row per group of $compared_by and codeword of $codeword_ids, and per other difference beyond
-- chance. A row without a target is about visits to the source. Shares are in per cent.
WITH compared AS (
    SELECT
        *,
        codeword_id AS source_id,
        row_number() OVER () AS place
    FROM compare_visits($topic, $compared_by)
    UNION ALL BY NAME
    FROM compare_moves($topic, $compared_by)
)

SELECT
    group_name,
    group_users,
    source_id,
    target_id,
    users,
    is_different,
    round(100 * share)::INTEGER AS share,
    round(100 * low)::INTEGER AS low,
    round(100 * high)::INTEGER AS high,
    round(100 * rest_share)::INTEGER AS rest_share,
    round(ln(p_value + 1e-300), 6) AS doubt
FROM compared
WHERE is_different OR codeword_id IN $codeword_ids
-- The macro lists a codeword's groups in their natural order, so the one with most groups leads.
ORDER BY
    count(place) OVER (PARTITION BY source_id) DESC,
    place ASC, source_id ASC, target_id ASC, group_name ASC;
