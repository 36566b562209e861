-- role: query
-- One row per phrase of a fitted name that is, or has a word that is, the own of a few: it stands
-- in the photos that it names, and fewer than $crowd people of the topic wrote it.
WITH pieces AS (
    SELECT DISTINCT
        topic,
        kind,
        id,
        phrase,
        unnest([phrase] || string_split(phrase, ' ')) AS piece
    FROM name_parts
    WHERE is_fitted AND phrase != ''
),

texts AS MATERIALIZED (
    SELECT
        photo_topics.topic,
        photos.photo_id,
        photos.user_id,
        _internal.spaced_words(concat_ws(' ', photos.title, photos.description, photos.tags))
            AS words
    FROM photos
    INNER JOIN photo_topics ON photos.photo_id = photo_topics.photo_id
    WHERE photo_topics.topic IN (SELECT pieces.topic FROM pieces)
),

-- Within a word too: a name may be cut from a tag, or be a word's stem.
quoted AS MATERIALIZED (
    SELECT DISTINCT
        pieces.topic,
        pieces.phrase,
        pieces.piece
    FROM pieces
    INNER JOIN node_photos AS members
        ON pieces.topic = members.topic AND pieces.kind = members.kind AND pieces.id = members.id
    INNER JOIN texts ON members.topic = texts.topic AND members.photo_id = texts.photo_id
    WHERE contains(replace(texts.words, ' ', ''), replace(pieces.piece, ' ', ''))
),

-- A text has a piece where it has its first word, or all its words run together as in a tag.
openings AS (
    SELECT DISTINCT
        topic,
        piece,
        unnest([split_part(piece, ' ', 1), replace(piece, ' ', '')]) AS word
    FROM quoted
),

written AS (
    SELECT
        topic,
        user_id,
        words,
        unnest(list_distinct(string_split(words, ' '))) AS word
    FROM texts
),

shared AS (
    SELECT
        openings.topic,
        openings.piece
    FROM written
    INNER JOIN openings ON written.topic = openings.topic AND written.word = openings.word
    WHERE
        written.word = replace(openings.piece, ' ', '')
        OR contains(written.words, ' ' || openings.piece || ' ')
    GROUP BY openings.topic, openings.piece
    HAVING count(DISTINCT written.user_id) >= $crowd
)

SELECT DISTINCT
    quoted.topic,
    quoted.phrase
FROM quoted
ANTI JOIN shared ON quoted.topic = shared.topic AND quoted.piece = shared.piece
ANTI JOIN shared AS whole ON quoted.topic = whole.topic AND quoted.phrase = whole.piece;
