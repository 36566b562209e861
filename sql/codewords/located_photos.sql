-- role: query
-- One row per photo whose position says where it was taken.
SELECT
    owners.photo_id,
    owners.user_id,
    owners.lat,
    owners.lon
FROM topic_photo_owners AS owners
ANTI JOIN _internal.town_pins AS pins
    ON pins.topic = $topic AND owners.lat = pins.lat AND owners.lon = pins.lon
WHERE owners.lat IS NOT NULL AND owners.lon IS NOT NULL;
