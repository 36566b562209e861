-- role: macro
CREATE OR REPLACE MACRO _internal.is_chosen_descriptor(
    descriptor, chosen, codeword_column  -- noqa: CP05
) AS
CASE
    WHEN len(chosen) > 0 THEN list_contains(chosen::VARCHAR[], descriptor)
    ELSE codeword_column IN ('', descriptor)
END;
