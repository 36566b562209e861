-- role: macro
CREATE OR REPLACE MACRO _internal.user_limit(total, most) AS  -- noqa: CP05
if(most > 0 AND total > most, most / total, 1::DOUBLE);
