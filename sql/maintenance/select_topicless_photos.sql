-- role: script
CREATE OR REPLACE TEMP TABLE forgotten_photos AS
SELECT photo_id FROM photos
EXCEPT
SELECT photo_id FROM photo_topics;
