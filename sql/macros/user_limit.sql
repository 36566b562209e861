-- role: macro
-- How much one person may weigh: the factor for each of their `total` items, such that together
-- they count for at most `most`. It keeps their proportions. A `most` of 0 is no limit.
CREATE OR REPLACE MACRO _internal.user_limit(total, most) AS  -- noqa: CP05
CASE WHEN most > 0 AND total > most THEN most / total ELSE 1::DOUBLE END;
