-- role: macro
-- Eq. 6's Gaussian on a circular day, without its constant: 23:50 is 20 minutes from 00:10.
CREATE OR REPLACE MACRO clock_kernel(minute_a, minute_b, bandwidth) AS  -- noqa: CP05
exp(-pow((720 - abs(abs(minute_a - minute_b) % 1440 - 720)) / bandwidth, 2) / 2);  -- noqa: LT01

COMMENT ON MACRO clock_kernel IS  -- noqa: PRS
'How close two minutes of the day are: 1 when equal, falling as a Gaussian of the given width.';
