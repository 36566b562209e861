-- role: macro
-- An end of Wilson's 95% interval for a share of `size` independent cases: `side` is -1 or 1.
CREATE OR REPLACE MACRO _internal.wilson_bound(share, size, side) AS  -- noqa: CP05
least(greatest(
    (
        share * size + 1.96 * 1.96 / 2
        + side * 1.96 * sqrt(size * share * (1 - share) + 1.96 * 1.96 / 4)
    ) / (size + 1.96 * 1.96),
    CASE WHEN side > 0 THEN share ELSE 0 END
), CASE WHEN side > 0 THEN 1 ELSE share END);
