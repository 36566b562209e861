-- role: script
-- inputs: staged_photos
-- Remembers what this load marks as not public. The strictest mark sorts first: 'private',
-- 'restricted', and 'unplaced' for a public photo whose position is not.
MERGE INTO _internal.private_photos AS known -- noqa: PRS
USING (
    SELECT
        photo_id,
        min(user_id) AS user_id,
        coalesce(min(nullif(privacy, 'public')), 'unplaced') AS privacy
    FROM staged_photos
    WHERE (privacy <> 'public' OR hides_position) AND photo_id IS NOT NULL
    GROUP BY photo_id
) AS stated ON known.photo_id = stated.photo_id
WHEN MATCHED AND stated.privacy < known.privacy THEN UPDATE SET privacy = stated.privacy
WHEN NOT MATCHED THEN INSERT VALUES (stated.photo_id, stated.user_id, stated.privacy);
