-- role: query
-- One row per place with a fitted name whose position at least $crowd people gave.
SELECT
    codewords.topic,
    crowds.id,
    codewords.lat,
    codewords.lon
FROM codewords
INNER JOIN node_crowds AS crowds
    ON codewords.topic = crowds.topic AND codewords.codeword_id = crowds.id
WHERE
    crowds.kind = 'codeword'
    AND crowds.is_fitted
    AND crowds.geotaggers >= $crowd
    AND codewords.descriptor = 'position'
    AND codewords.lat IS NOT NULL;
