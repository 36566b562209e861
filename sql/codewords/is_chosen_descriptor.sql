CREATE OR REPLACE MACRO _internal.is_chosen_descriptor(DESCRIPTOR, DESCRIPTORS, CODEWORD_COLUMN) AS
CASE
    WHEN len(descriptors) > 0 THEN list_contains(descriptors::VARCHAR[], descriptor)
    ELSE codeword_column IN ('', descriptor)
END;
