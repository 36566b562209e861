-- role: query
-- One row per topic and phrase that is nobody's own, and so may stay in a fitted name:
-- $crowd people of the topic wrote it, it is shown anyway, or it is one of our words for pictures.
WITH phrases AS (
    SELECT DISTINCT
        topic,
        phrase
    FROM name_parts
    WHERE is_fitted AND phrase != ''
),

-- A text has a phrase where it has its first word, or all its words run together as in a tag.
openings AS (
    SELECT DISTINCT
        topic,
        phrase,
        unnest([split_part(phrase, ' ', 1), replace(phrase, ' ', '')]) AS word
    FROM phrases
),

texts AS (
    SELECT DISTINCT
        photo_topics.topic,
        photos.user_id,
        concat_ws(' ', photos.title, photos.description, photos.tags) AS written
    FROM photos
    INNER JOIN photo_topics ON photos.photo_id = photo_topics.photo_id
    WHERE photo_topics.topic IN (SELECT phrases.topic FROM phrases)
),

spaced AS (
    SELECT
        topic,
        user_id,
        _internal.spaced_words(written) AS words
    FROM texts
),

used AS (
    SELECT
        *,
        unnest(string_split(words, ' ')) AS word
    FROM spaced
),

picture_vocabulary AS (
    SELECT colours AS word FROM _internal.image_thumbnails
    UNION
    SELECT name AS word FROM _internal.scene_classes
    UNION
    SELECT unnest(['night', 'morning', 'midday', 'afternoon', 'evening']) AS word
)

SELECT
    openings.topic,
    openings.phrase
FROM used
INNER JOIN openings ON used.topic = openings.topic AND used.word = openings.word
WHERE
    used.word = replace(openings.phrase, ' ', '')
    OR contains(used.words, ' ' || openings.phrase || ' ')
GROUP BY openings.topic, openings.phrase
HAVING count(DISTINCT used.user_id) >= $crowd
UNION
SELECT
    topic,
    phrase
FROM name_parts
WHERE NOT is_fitted AND namers >= $crowd
UNION
SELECT
    phrases.topic,
    phrases.phrase
FROM phrases
INNER JOIN picture_vocabulary AS known ON phrases.phrase = trim(_internal.spaced_words(known.word));
