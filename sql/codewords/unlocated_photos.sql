-- role: query
-- One row per photo that only its words can place: it has no position, or that of a town's pin.
WITH unlocated AS (
    SELECT owners.photo_id FROM topic_photo_owners AS owners
    LEFT JOIN _internal.town_pins AS pins
        ON pins.topic = $topic AND owners.lat = pins.lat AND owners.lon = pins.lon
    WHERE owners.lat IS NULL OR pins.lat IS NOT NULL
)

SELECT
    photos.photo_id,
    hash(photos.title, photos.description, photos.tags) AS digest
FROM photos
SEMI JOIN unlocated ON photos.photo_id = unlocated.photo_id
WHERE coalesce(photos.title, photos.description, photos.tags[1]) IS NOT NULL;
