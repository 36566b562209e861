-- role: query
-- The rows of `shared_centres` that are places found by position, which towns may name.
SELECT
    centres.topic,
    centres.codeword_id,
    centres.lat,
    centres.lon
FROM shared_centres AS centres
INNER JOIN codewords
    ON centres.topic = codewords.topic AND centres.codeword_id = codewords.codeword_id
WHERE codewords.descriptor = 'position';
