-- role: query
-- idle without: chain_moves
-- One row per held-out move and candidate bandwidth: everybody else's kernel-weighted moves
-- from its source (eq. 6), and those of them that reach its target.
WITH by_edge AS (
    SELECT
        source_id,
        target_id,
        _internal.quarter_hour(minute) AS quarter,
        sum(weight) AS weight
    FROM chain_moves
    WHERE source_id IN (SELECT cases.source_id FROM held_out_moves AS cases)
    GROUP BY ALL
),

by_source AS (
    SELECT
        source_id,
        quarter,
        sum(weight) AS weight
    FROM by_edge
    GROUP BY source_id, quarter
),

terms AS (
    SELECT
        cases.case_id,
        cases.minute,
        by_source.quarter,
        0 AS to_target,
        by_source.weight AS from_source
    FROM held_out_moves AS cases
    INNER JOIN by_source ON cases.source_id = by_source.source_id
    UNION ALL
    SELECT
        cases.case_id,
        cases.minute,
        by_edge.quarter,
        by_edge.weight AS to_target,
        0 AS from_source
    FROM held_out_moves AS cases
    INNER JOIN by_edge
        ON cases.source_id = by_edge.source_id AND cases.target_id = by_edge.target_id
    UNION ALL
    SELECT
        cases.case_id,
        cases.minute,
        _internal.quarter_hour(own.minute) AS quarter,
        if(own.target_id = cases.target_id, -own.weight, 0) AS to_target,
        -own.weight AS from_source
    FROM held_out_moves AS cases
    INNER JOIN chain_moves AS own ON cases.person = own.person AND cases.source_id = own.source_id
)

SELECT
    terms.case_id,
    grid.bandwidth,
    sum(clock_kernel(terms.minute, terms.quarter, grid.bandwidth) * terms.to_target) AS to_target,
    sum(clock_kernel(terms.minute, terms.quarter, grid.bandwidth) * terms.from_source)
        AS from_source
FROM terms
CROSS JOIN unnest([30, 60, 120, 240, 1440]) AS grid (bandwidth)
GROUP BY terms.case_id, grid.bandwidth
