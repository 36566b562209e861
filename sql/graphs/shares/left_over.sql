-- role: macro
-- What some shares leave of 1, without the dust of their sum.
CREATE OR REPLACE MACRO _internal.left_over(total) AS  -- noqa: CP05
CASE WHEN total > 1 - 1e-9 THEN 0 ELSE 1 - total END;
