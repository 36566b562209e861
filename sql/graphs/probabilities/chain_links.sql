-- role: table
-- One row per listed pair of codewords: the chance of that move at any time of day and any gap.
SELECT
    pairs.descriptor,
    pairs.source_id,
    pairs.target_id,
    pairs.moves,
    coalesce(
        _internal.all_day_probability(pairs, smoothing.reverse_weight, smoothing.prior_strength), 0
    ) AS probability,
    pairs.log_gap
FROM chain_priors AS pairs
INNER JOIN _internal.chain_smoothing AS smoothing ON pairs.descriptor = smoothing.descriptor
WHERE smoothing.topic = $topic
