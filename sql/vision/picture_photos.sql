-- One row per photo of the topic and stored descriptor.
SELECT
    NULL::VARCHAR AS descriptor,
    NULL::VARCHAR AS photo_id
WHERE FALSE;
