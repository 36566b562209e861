-- role: macro
-- `counts` is a row of `chain_priors` or `held_out_moves`. A move the other way counts `reverses`.
CREATE OR REPLACE MACRO _internal.all_day_probability(counts, reverses, strength) AS  -- noqa: CP05
_internal.shrunk(
    counts.moves + reverses * counts.reverse_moves,
    counts.source_moves + reverses * counts.source_reverse_moves,
    counts.prior,
    strength
);
