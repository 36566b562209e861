-- role: query
-- One row per photo that only its words can place.
SELECT owners.photo_id
FROM topic_photo_owners AS owners
ANTI JOIN located_photos AS located ON owners.photo_id = located.photo_id;
