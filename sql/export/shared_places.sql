-- role: query
-- The rows of `shared_centres` that are places found by position, which towns may name, with the
-- phrases of their names.
SELECT
    centres.topic,
    centres.codeword_id,
    centres.lat,
    centres.lon,
    list(parts.phrase) AS phrases
FROM shared_centres AS centres
INNER JOIN codewords
    ON centres.topic = codewords.topic AND centres.codeword_id = codewords.codeword_id
INNER JOIN name_parts AS parts ON centres.topic = parts.topic AND centres.codeword_id = parts.id
WHERE codewords.descriptor = 'position' AND parts.kind = 'codeword' AND parts.is_fitted
GROUP BY centres.topic, centres.codeword_id, centres.lat, centres.lon;
