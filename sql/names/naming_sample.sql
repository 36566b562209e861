-- role: query
-- inputs: cluster_members
-- The texts that names are chosen from: one row per cluster, person and distinct text.
-- Each cluster gives its people's texts in turns of four, until the sample is full. Hashing the
-- ids makes it independent of row order.
-- A title stamped on a whole upload can name a place, but is no caption of an event or subject.
WITH texts AS (
    SELECT
        members.cluster,
        photos.user_id,
        min(photos.photo_id) AS photo_id,
        count(*) AS photo_count
    FROM cluster_members AS members
    INNER JOIN photos ON members.photo_id = photos.photo_id
    GROUP BY members.cluster, photos.user_id, hash(photos.title, photos.description, photos.tags)
),

turns AS (
    SELECT
        *,
        row_number() OVER (PARTITION BY cluster, user_id ORDER BY md5(photo_id)) - 1 AS turn,
        count(DISTINCT user_id) OVER (PARTITION BY cluster) AS cluster_users
    FROM texts
),

queued AS (
    SELECT
        *,
        row_number() OVER (PARTITION BY cluster ORDER BY turn // 4, md5(user_id), turn) AS place
    FROM turns
    WHERE turn < 200
),

drawn AS (
    SELECT * FROM queued
    QUALIFY place <= 24 OR row_number() OVER (ORDER BY place, cluster) <= 20000
)

SELECT
    drawn.cluster,
    drawn.user_id,
    drawn.photo_id,
    drawn.photo_count,
    drawn.cluster_users,
    photos.taken_at,
    if($is_place, photos.title, texts.caption) AS title,
    if($is_place, photos.description, NULL) AS description,
    array_to_string(photos.tags[:75], chr(10)) AS tags
FROM drawn
INNER JOIN photos ON drawn.photo_id = photos.photo_id
LEFT JOIN _internal.photo_texts AS texts
    ON texts.topic = $topic AND drawn.photo_id = texts.photo_id;
