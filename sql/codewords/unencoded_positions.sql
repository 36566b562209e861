-- role: query
-- One row per photo whose position is yet to be encoded, numbered from 0.
SELECT
    row_number() OVER () - 1 AS row_index,
    owners.photo_id,
    hash(owners.lat, owners.lon) AS digest,
    owners.lat,
    owners.lon
FROM topic_photo_owners AS owners
ANTI JOIN encoded_photos AS done ON owners.photo_id = done.photo_id AND done.descriptor = 'position'
ANTI JOIN _internal.town_pins AS pins
    ON pins.topic = $topic AND owners.lat = pins.lat AND owners.lon = pins.lon
WHERE owners.lat IS NOT NULL AND owners.lon IS NOT NULL;
