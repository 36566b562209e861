-- role: query
-- One row per person and codeword that some of their photos have first: how many, and their mean
-- position. A town's pin is no position.
WITH located AS (
    SELECT
        codes.codeword_id,
        owners.user_id,
        if(pins.lat IS NULL, owners.lat, NULL) AS lat,
        if(pins.lat IS NULL, radians(owners.lon), NULL) AS angle
    FROM _internal.photo_codes AS codes
    INNER JOIN topic_photo_owners AS owners ON codes.photo_id = owners.photo_id
    LEFT JOIN _internal.town_pins AS pins
        ON pins.topic = $topic AND owners.lat = pins.lat AND owners.lon = pins.lon
    WHERE codes.topic = $topic AND codes.rank = 1
)

SELECT
    codeword_id,
    user_id,
    count(*) AS photo_count,
    avg(lat) AS lat,
    degrees(atan2(avg(sin(angle)), avg(cos(angle)))) AS lon
FROM located
GROUP BY codeword_id, user_id;
