-- role: table
-- One row per descriptor: the smoothing under which each user's moves are likeliest, given only
-- the other users'. The all-day graph is settled first, and then the time of day.
-- The published estimator has no smoothing but the kernel.
WITH all_day_scores AS (
    SELECT
        cases.descriptor,
        reverses.weight AS reverse_weight,
        priors.strength AS prior_strength,
        sum(
            cases.weight
            * ln(_internal.all_day_probability(cases, reverses.weight, priors.strength))
        ) AS likelihood
    FROM held_out_moves AS cases
    CROSS JOIN unnest([0, 0.1, 0.3, 0.6, 1]::DOUBLE[]) AS reverses (weight)
    CROSS JOIN unnest([0.5, 1, 2, 5, 10, 20, 40, 80]::DOUBLE[]) AS priors (strength)
    GROUP BY ALL
),

all_day AS (
    SELECT DISTINCT ON (descriptor)
        descriptor,
        reverse_weight,
        prior_strength
    FROM all_day_scores
    ORDER BY descriptor ASC, round(likelihood, 5) DESC, prior_strength ASC, reverse_weight ASC
),

cases AS (
    SELECT
        held_out.*,
        _internal.all_day_probability(held_out, all_day.reverse_weight, all_day.prior_strength)
            AS probability
    FROM held_out_moves AS held_out
    INNER JOIN all_day ON held_out.descriptor = all_day.descriptor
),

timed_scores AS (
    SELECT
        cases.descriptor,
        evidence.bandwidth,
        grid.shrinkage,
        sum(cases.weight * ln(_internal.shrunk(
            evidence.to_target, evidence.from_source, cases.probability, grid.shrinkage
        ))) AS likelihood
    FROM cases
    INNER JOIN held_out_evidence AS evidence ON cases.case_id = evidence.case_id
    CROSS JOIN unnest([1, 3, 10, 30, 100, 300]) AS grid (shrinkage)
    GROUP BY ALL
),

timed AS (
    SELECT DISTINCT ON (descriptor)
        descriptor,
        bandwidth,
        shrinkage
    FROM timed_scores
    ORDER BY descriptor ASC, round(likelihood, 5) DESC, shrinkage ASC, bandwidth DESC
),

gaps AS (
    SELECT
        moves.descriptor,
        weighted_avg(moves.log_gap, moves.weight) AS log_gap,
        sqrt(weighted_avg(pow(moves.log_gap - pairs.log_gap, 2), moves.weight)) AS spread
    FROM chain_moves AS moves
    INNER JOIN chain_priors AS pairs
        ON moves.source_id = pairs.source_id AND moves.target_id = pairs.target_id
    GROUP BY moves.descriptor
)

SELECT DISTINCT
    nodes.descriptor,
    coalesce(all_day.reverse_weight, 0) AS reverse_weight,
    coalesce(all_day.prior_strength, if($estimator = 'kernel', 0, 1)) AS prior_strength,
    coalesce(timed.bandwidth, $bandwidth) AS bandwidth,
    coalesce(timed.shrinkage, if($estimator = 'kernel', 0, 1)) AS shrinkage,
    coalesce(gaps.log_gap, 0) AS log_gap,
    greatest(gaps.spread, 0.5) AS log_gap_spread
FROM _internal.chain_nodes AS nodes
LEFT JOIN all_day ON nodes.descriptor = all_day.descriptor
LEFT JOIN timed ON nodes.descriptor = timed.descriptor
LEFT JOIN gaps ON nodes.descriptor = gaps.descriptor
WHERE nodes.topic = $topic
