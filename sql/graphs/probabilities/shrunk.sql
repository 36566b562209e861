-- role: macro
-- The share part / whole, after adding `strength` observations that have the expected share.
CREATE OR REPLACE MACRO _internal.shrunk(part, whole, expected, strength) AS  -- noqa: CP05
(part + strength * expected) / nullif(whole + strength, 0);
