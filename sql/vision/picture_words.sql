-- One row per photo of the topic and word for what its picture shows.
SELECT
    NULL::VARCHAR AS photo_id,
    NULL::VARCHAR AS word
WHERE FALSE;
