-- One row per photo of the topic and likely scene class.
SELECT
    NULL::VARCHAR AS photo_id,
    NULL::VARCHAR AS category,
    NULL::DOUBLE AS score
WHERE FALSE;
