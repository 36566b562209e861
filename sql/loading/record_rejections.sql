-- role: script
-- inputs: staged_files, staged_rejections
-- Stores what a load has set aside, unless an earlier load of the same file has.
INSERT INTO rejected_rows BY NAME
WITH unlisted AS (
    SELECT
        staged_files.name AS source,
        'row ' || staged_rejections.place AS location,
        staged_rejections.reason,
        staged_rejections.detail,
        staged_rejections.photo_id,
        staged_rejections.user_id
    FROM staged_rejections
    INNER JOIN staged_files ON staged_rejections.file = staged_files.file
    EXCEPT ALL
    SELECT
        source,
        location,
        reason,
        detail,
        photo_id,
        user_id
    FROM rejected_rows
)

SELECT
    *,
    $load_id AS load_id
FROM unlisted;
