-- The share part / whole, after adding `strength` observations that follow the prior.
CREATE OR REPLACE MACRO _internal.shrunk(part, whole, prior, strength) AS
(part + strength * prior) / nullif(whole + strength, 0);
