-- role: query
-- One row per photo whose text is new, with the number of its batch. Equal texts lie together.
-- A title and a description are cut well after the part that is used, which markup may precede.
WITH known AS (
    SELECT photo_id FROM _internal.photo_texts
    WHERE topic = $topic AND (
        $sees_all OR photo_id IN (SELECT seen.photo_id FROM revisited_photos AS seen)
    )
),

new AS (
    SELECT own_texts.* FROM own_texts
    ANTI JOIN known ON own_texts.photo_id = known.photo_id
),

texts AS (
    SELECT
        new.photo_id,
        new.digest,
        if(new.has_own_title, left(photos.title, 2000), NULL) AS title,
        if(new.has_own_description, left(photos.description, 2000), NULL) AS description,
        array_to_string(photos.tags, chr(10)) AS tags
    FROM photos
    INNER JOIN new ON photos.photo_id = new.photo_id
)

SELECT
    *,
    sum(40 + strlen(concat(title, description, tags))) OVER alike::BIGINT // $batch_bytes AS batch
FROM texts
WINDOW alike AS (ORDER BY digest ROWS UNBOUNDED PRECEDING);
