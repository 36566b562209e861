-- role: query
-- One row per edge of a graph and time point: the parameter learning of section 3.1.
-- An edge weighs its count under the product kernel (eq. 7), plus `shrinkage` times its all-day
-- probability. Where a self-loop has the chance of staying, the moves share the rest.
WITH counted AS MATERIALIZED (
    SELECT
        edges.minute,
        edges.lag,
        edges.source_id,
        edges.target_id,
        edges.coefficient,
        days.target_descriptor,
        days.staying,
        coalesce(list_sum([
            part['weight'] * clock_kernel(edges.minute, part['middle'], smoothing.bandwidth)
            FOR part IN days.quarters
        ]), 0) AS evidence,
        smoothing.shrinkage * days.all_day AS pull
    FROM _internal.edge_coefficients AS edges
    INNER JOIN edge_days AS days
        ON
            edges.lag = days.lag
            AND edges.source_id = days.source_id
            AND edges.target_id = days.target_id
    INNER JOIN _internal.chain_smoothing AS smoothing
        ON days.target_descriptor = smoothing.descriptor
    WHERE edges.topic = $topic AND edges.graph_id = $graph_id AND smoothing.topic = $topic
),

-- Hours from any photo, a narrow kernel underflows to 0.
weighted AS NOT MATERIALIZED (
    SELECT
        *,
        greatest(evidence + pull, 1e-300) AS weight
    FROM counted
),

totals AS (
    SELECT
        minute,
        lag,
        source_id,
        target_descriptor,
        sum(weight) AS weight,
        sum(weight) FILTER (WHERE source_id != target_id) AS moves,
        max(staying) AS staying
    FROM weighted
    GROUP BY ALL
)

SELECT
    weighted.minute,
    weighted.lag,
    weighted.source_id,
    weighted.target_id,
    weighted.coefficient,
    weighted.evidence,
    CASE
        WHEN totals.staying IS NULL OR totals.moves IS NULL THEN weighted.weight / totals.weight
        ELSE coalesce(weighted.staying, (1 - totals.staying) * weighted.weight / totals.moves)
    END AS probability
FROM weighted
INNER JOIN totals
    ON
        weighted.minute = totals.minute
        AND weighted.lag = totals.lag
        AND weighted.source_id = totals.source_id
        AND weighted.target_descriptor = totals.target_descriptor
