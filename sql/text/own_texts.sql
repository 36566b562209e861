-- role: query
-- One row per photo with text: whether its title and description are its own, or the album's.
-- Uploaders stamp one text, often with a running number, on nearly every photo of a batch:
-- the source's album, or else one user's day.
WITH listed AS (
    SELECT
        listed.photo_id,
        min(listed.album_id) AS album_id,
        arg_min(albums.title, listed.album_id) AS album_title
    FROM _internal.source_album_photos AS listed
    LEFT JOIN _internal.source_albums AS albums ON listed.album_id = albums.album_id
    SEMI JOIN topic_photo_owners AS ours ON listed.photo_id = ours.photo_id
    GROUP BY listed.photo_id
),

members AS MATERIALIZED (
    SELECT
        photos.photo_id,
        coalesce(photos.title, photos.description, photos.tags[1]) IS NOT NULL AS has_text,
        hash(photos.title, photos.description, photos.tags) AS digest,
        CASE
            WHEN listed.album_id IS NULL THEN hash(photos.user_id, photos.taken_at::DATE)
            ELSE hash(listed.album_id)
        END AS batch,
        if(listed.album_id IS NULL, 10, 6) AS least_stamped,
        lower(photos.title) = lower(listed.album_title) AS has_album_title,
        hash(trim(regexp_replace(photos.title, '[0-9]+', '', 'g'))) AS title_key,
        hash(photos.description) AS description_key
    FROM photos
    SEMI JOIN topic_photo_owners AS ours ON photos.photo_id = ours.photo_id
    LEFT JOIN listed ON photos.photo_id = listed.photo_id
),

batches AS MATERIALIZED (
    SELECT
        batch,
        greatest(0.8 * count(*), min(least_stamped)) AS enough,
        count_if(has_album_title) > 2 AS repeats_album_title
    FROM members
    GROUP BY batch
    HAVING count(*) >= min(least_stamped) OR repeats_album_title
),

stamped_values AS (
    SELECT
        members.batch,
        members.title_key,
        members.description_key
    FROM members
    INNER JOIN batches ON members.batch = batches.batch
    GROUP BY
        GROUPING SETS ((members.batch, members.title_key), (members.batch, members.description_key))
    HAVING count(*) >= any_value(batches.enough)
),

stamps AS MATERIALIZED (
    SELECT
        batches.batch,
        batches.repeats_album_title,
        max(stamped_values.title_key) AS title_key,
        max(stamped_values.description_key) AS description_key
    FROM batches
    LEFT JOIN stamped_values ON batches.batch = stamped_values.batch
    GROUP BY batches.batch, batches.repeats_album_title
),

own AS (
    SELECT
        members.photo_id,
        members.digest,
        members.title_key IS DISTINCT FROM stamps.title_key
        AND (members.has_album_title AND stamps.repeats_album_title) IS NOT TRUE AS has_own_title,
        members.description_key IS DISTINCT FROM nullif(stamps.description_key, hash(NULL))
            AS has_own_description
    FROM members
    LEFT JOIN stamps ON members.batch = stamps.batch
    WHERE members.has_text
)

SELECT
    photo_id,
    has_own_title,
    has_own_description,
    hash(digest, has_own_title, has_own_description) AS digest
FROM own;
