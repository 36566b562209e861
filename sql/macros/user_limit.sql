-- role: macro
-- How much one person may weigh: the factor for each of their `total` items, such that together
-- they count for at most `most`. It keeps their proportions. A `most` of 0 is no limit.
CREATE OR REPLACE MACRO _internal.user_limit(total, most) AS  -- noqa: CP05
if(most > 0 AND total > most, most / total, 1::DOUBLE);
