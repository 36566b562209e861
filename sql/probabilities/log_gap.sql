-- The ten seconds keep the differences within a burst from looking large.
CREATE OR REPLACE MACRO _internal.log_gap(seconds) AS ln(seconds + 10);
