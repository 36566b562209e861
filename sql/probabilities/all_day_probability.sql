-- `counts` is a row of `chain_priors` or `held_out_moves`.
CREATE OR REPLACE MACRO _internal.all_day_probability(counts, reverse_weight, prior_strength) AS
_internal.shrunk(
    counts.moves + reverse_weight * counts.reverse_moves,
    counts.source_moves + reverse_weight * counts.source_reverse_moves,
    counts.prior,
    prior_strength
);
