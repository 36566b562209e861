-- role: query
-- One row per codeword that is a place: its photos lie much closer together than the topic's.
-- Others, such as "sunset", have a median position too, but it would mislead on a map.
WITH spots AS (
    SELECT
        codes.codeword_id,
        codes.descriptor,
        owners.lat,
        owners.lon
    FROM photo_codewords AS codes
    INNER JOIN topic_photo_owners AS owners ON codes.photo_id = owners.photo_id
    WHERE codes.topic = $topic AND codes.rank = 1 AND owners.lat IS NOT NULL
),

spreads AS (
    SELECT
        codeword_id,
        descriptor,
        stddev_pop(lat) + stddev_pop(lon) AS spread,
        mad(lat) + mad(lon) AS core
    FROM spots
    GROUP BY codeword_id, descriptor
),

whole AS (
    SELECT
        stddev_pop(lat) + stddev_pop(lon) AS spread,
        mad(lat) + mad(lon) AS core
    FROM topic_photo_owners
)

SELECT spreads.codeword_id
FROM spreads
CROSS JOIN whole
WHERE
    spreads.descriptor = 'position'
    OR (spreads.spread <= whole.spread / 2 AND spreads.core <= whole.core / 2);
