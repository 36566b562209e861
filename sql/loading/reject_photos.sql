-- role: script
-- inputs: staged_photos, staged_rejections
-- Rejects each photo that cannot be loaded once, and returns their number.
-- A list without the `media` field does not turn a video into a photo.
UPDATE staged_photos SET problem = 'video'
WHERE photo_id IN (
    SELECT videos.photo_id FROM staged_photos AS videos
    WHERE videos.problem = 'video'
);

INSERT INTO staged_rejections
SELECT
    file,
    place,
    problem AS reason,
    CASE problem
        WHEN 'no_id' THEN 'It has no photo id.'
        WHEN 'no_user' THEN 'It has no user. --user gives it one.'
        WHEN 'rounded_id' THEN 'A spreadsheet has rounded an id. Save that column as text.'
        WHEN 'unclear_privacy' THEN 'Unlike others, it is not marked as public.'
        WHEN 'private' THEN 'It is not public. --include-private loads it.'
    END AS detail,
    photo_id,
    user_id
FROM staged_photos
WHERE problem IS NOT NULL
QUALIFY
    problem NOT IN ('video', 'private')
    OR row_number() OVER (PARTITION BY photo_id, problem ORDER BY file, place) = 1;
