-- role: macro
-- The ten seconds keep the differences within a burst from looking large.
CREATE OR REPLACE MACRO _internal.log_gap(seconds) AS  -- noqa: CP05
ln(seconds + 10);
