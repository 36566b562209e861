-- role: macro
-- The middle of the quarter of an hour that holds a whole minute. Kernel sums run over these.
CREATE OR REPLACE MACRO _internal.quarter_hour(minute_of_day) AS  -- noqa: CP05
minute_of_day // 15 * 15 + 7;
