-- role: script
-- inputs: staged_photos
-- Takes the rejected records out of the load, and returns their number.
DELETE FROM staged_photos
WHERE problem IS NOT NULL;
