-- role: macro
-- One cell's term of the G statistic, halved: it holds `shift` more than expected.
CREATE OR REPLACE MACRO _internal.surprise(expected, shift) AS  -- noqa: CP05
CASE
    WHEN shift != 0 AND expected > 0 AND expected + shift > 0
        THEN (expected + shift) * ln((expected + shift) / expected)
    ELSE 0
END;
