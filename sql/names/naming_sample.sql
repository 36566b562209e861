-- role: query
-- inputs: cluster_members
-- The photos that names are chosen from. Each cluster gives its people's photos in turns of four,
-- until the sample is full. Hashing the ids makes it independent of row order.
-- For places, one photo stands for a person's others with the same words, and a title stamped on
-- a whole upload counts. A photo without a position says nothing about where a name belongs.
WITH texts AS (
    SELECT
        members.cluster,
        photos.user_id,
        min(photos.photo_id) AS photo_id,
        count(*) AS photo_count
    FROM cluster_members AS members
    INNER JOIN photos ON members.photo_id = photos.photo_id
    WHERE members.cluster >= 0 OR photos.lat IS NOT NULL OR NOT $is_place
    GROUP BY
        members.cluster,
        photos.user_id,
        if($is_place, hash(photos.title, photos.description, photos.tags), hash(photos.photo_id))
),

turns AS (
    SELECT
        *,
        row_number() OVER (PARTITION BY cluster, user_id ORDER BY md5_number_lower(photo_id)) - 1
            AS turn
    FROM texts
    QUALIFY turn < 200
),

queued AS (
    SELECT
        *,
        count_if(turn = 0) OVER (PARTITION BY cluster)::BIGINT AS cluster_users,
        row_number() OVER (
            PARTITION BY cluster ORDER BY turn // 4, md5_number_lower(user_id), turn
        ) AS place
    FROM turns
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
    photos.lat,
    photos.lon,
    if($is_place, photos.title, texts.caption) AS title,
    if($is_place, photos.description, NULL) AS description,
    array_to_string(photos.tags[:75], chr(10)) AS tags
FROM drawn
INNER JOIN photos ON drawn.photo_id = photos.photo_id
LEFT JOIN _internal.photo_texts AS texts
    ON texts.topic = $topic AND drawn.photo_id = texts.photo_id;
