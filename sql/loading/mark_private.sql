-- role: script
-- inputs: staged_photos
-- Gives each staged record the strictest privacy that any dump has stated.
UPDATE staged_photos
SET
    privacy = known.privacy,
    problem = coalesce(staged_photos.problem, if($include_private, NULL, 'private'))
FROM _internal.private_photos AS known
WHERE staged_photos.photo_id = known.photo_id AND known.privacy <> 'unplaced';

-- A photo that is loaded with its hidden position is not one to publish.
UPDATE staged_photos
SET
    privacy = if($include_private, 'restricted', staged_photos.privacy),
    lat = if($include_private, staged_photos.lat, NULL),
    lon = if($include_private, staged_photos.lon, NULL)
FROM _internal.private_photos AS known
WHERE
    staged_photos.photo_id = known.photo_id
    AND known.privacy = 'unplaced' AND staged_photos.lat IS NOT NULL;
