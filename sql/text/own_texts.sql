-- One row per photo with text: its title and description, unless they are the whole album's.
-- Uploaders stamp one text, often with a running number, on nearly every photo of a batch.
WITH members AS (
    SELECT
        photos.photo_id,
        photos.title,
        photos.description,
        photos.tags,
        photos.user_id,
        photos.taken_at
    FROM photos
    SEMI JOIN photo_topics ON photos.photo_id = photo_topics.photo_id AND photo_topics.topic = $topic
),

written AS (
    SELECT * FROM members
    WHERE title IS NOT NULL OR description IS NOT NULL OR len(tags) > 0
),

album_titled AS (
    SELECT written.photo_id
    FROM written
    INNER JOIN _internal.source_album_photos AS listed ON written.photo_id = listed.photo_id
    INNER JOIN _internal.source_albums AS albums ON listed.album_id = albums.album_id
    WHERE lower(written.title) = lower(albums.title)
    QUALIFY count(*) OVER (PARTITION BY listed.album_id) > 2
),

unnumbered AS (
    SELECT
        photo_id,
        title,
        description,
        tags,
        hash(user_id, taken_at::DATE) AS batch,
        hash(trim(title, '0123456789 ()#_-./')) AS title_key,
        hash(description) AS description_key
    FROM written
),

batches AS (
    SELECT
        hash(user_id, taken_at::DATE) AS batch,
        count(*) AS photo_count
    FROM members
    GROUP BY ALL
    HAVING count(*) >= 10
),

stamps AS (
    SELECT
        unnumbered.batch,
        unnumbered.title_key,
        unnumbered.description_key
    FROM unnumbered
    INNER JOIN batches ON unnumbered.batch = batches.batch
    GROUP BY
        GROUPING SETS (
            (unnumbered.batch, unnumbered.title_key),
            (unnumbered.batch, unnumbered.description_key)
        )
    HAVING count(*) >= 0.8 * any_value(batches.photo_count)
),

own AS (
    SELECT
        unnumbered.photo_id,
        CASE
            WHEN
                titles.batch IS NULL
                AND unnumbered.photo_id NOT IN (SELECT album_titled.photo_id FROM album_titled)
                THEN unnumbered.title
        END AS title,
        CASE WHEN descriptions.batch IS NULL THEN unnumbered.description END AS description,
        unnumbered.tags
    FROM unnumbered
    LEFT JOIN stamps AS titles
        ON unnumbered.batch = titles.batch AND unnumbered.title_key = titles.title_key
    LEFT JOIN stamps AS descriptions
        ON
            unnumbered.batch = descriptions.batch
            AND unnumbered.description_key = descriptions.description_key
)

SELECT
    photo_id,
    title,
    description,
    tags,
    hash(title, description, tags) AS digest
FROM own
