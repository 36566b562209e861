-- role: macro
-- The hour of a moment, or NULL at exactly midnight, which is how a date without a time is stored.
CREATE OR REPLACE MACRO _internal.clock_hour(moment) AS  -- noqa: CP05
CASE WHEN moment != date_trunc('day', moment) THEN hour(moment) END;
