-- role: macro
-- Whether two minutes of the day are within 1.5 bandwidths of each other, as in the lasso's NEAR.
CREATE OR REPLACE MACRO _internal.is_near(minute_a, minute_b, bandwidth) AS  -- noqa: CP05
720 - abs(abs(minute_a - minute_b) - 720) <= 1.5 * bandwidth;
