-- role: script
-- inputs: staged_photos
-- Private wins in any order: remembers what this load marks as not public, and gives each staged
-- record the strictest privacy that any dump has stated. 'private' sorts before 'restricted'.
MERGE INTO _internal.private_photos AS known -- noqa: PRS
USING (
    SELECT
        photo_id,
        min(user_id) AS user_id,
        min(privacy) AS privacy
    FROM staged_photos
    WHERE privacy <> 'public' AND photo_id IS NOT NULL
    GROUP BY photo_id
) AS stated ON known.photo_id = stated.photo_id
WHEN MATCHED AND stated.privacy < known.privacy THEN UPDATE SET privacy = stated.privacy
WHEN NOT MATCHED THEN INSERT VALUES (stated.photo_id, stated.user_id, stated.privacy);

UPDATE staged_photos
SET
    privacy = known.privacy,
    problem = coalesce(staged_photos.problem, if($include_private, NULL, 'private'))
FROM _internal.private_photos AS known
WHERE staged_photos.photo_id = known.photo_id;
