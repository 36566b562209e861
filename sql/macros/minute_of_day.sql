-- role: macro
CREATE OR REPLACE MACRO _internal.minute_of_day(moment) AS  -- noqa: CP05
(60 * hour(moment) + minute(moment))::INTEGER;
