-- role: query
-- inputs: cluster_members
-- The photos that names are chosen from. Each cluster gives its people's photos in turn, until the
-- sample has enough photos or text. Hashing the ids makes it independent of row order.
-- For subjects a turn is four photos, which shows what people stamp on all of theirs.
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
            PARTITION BY cluster
            ORDER BY turn // if($is_place, 1, 4), md5_number_lower(user_id), turn
        ) AS place
    FROM turns
),

drawn AS (
    SELECT * FROM queued
    QUALIFY place <= 32 OR row_number() OVER (ORDER BY place, cluster) <= 20000
),

written AS (
    SELECT
        drawn.*,
        photos.taken_at,
        photos.lat,
        photos.lon,
        left(if($is_place, photos.title, texts.caption), 600) AS title,
        left(if($is_place, photos.description, NULL), 600) AS description,
        array_to_string(photos.tags[:75], chr(10)) AS tags
    FROM drawn
    INNER JOIN photos ON drawn.photo_id = photos.photo_id
    LEFT JOIN _internal.photo_texts AS texts
        ON texts.topic = $topic AND drawn.photo_id = texts.photo_id
)

SELECT * EXCLUDE (turn, place)
FROM written
QUALIFY
    place <= 12
    OR sum(strlen(concat(title, left(description, 100), tags))) OVER (ORDER BY place) <= 2500000
ORDER BY cluster, place;
