-- role: script
-- inputs: matched_days, staged_photos
-- After a first pass: the days on which a photo may share an outing with a match.
INSERT INTO matched_days
SELECT DISTINCT
    user_id,
    taken_at::DATE + unnest([-1, 0, 1]) AS day
FROM staged_photos
WHERE is_match AND NOT is_excluded AND taken_at IS NOT NULL;
