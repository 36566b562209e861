-- role: script
CREATE OR REPLACE TEMP TABLE forgotten_photos AS
SELECT photo_id FROM photos
WHERE list_contains($ids, user_id);
