-- role: query
-- One row per fitted name that loses a part, with what is left. Commas and brackets set parts off.
-- A part goes if it, or a word of it, stands in the photos that it names, but in those of fewer
-- than $crowd people. So do coordinates from fewer people, and a name that is withheld elsewhere.
WITH split AS (
    SELECT
        *,
        regexp_split_to_array(name, ', | ?[()] ?| #\d+$') AS parts
    FROM node_crowds
),

parts AS (
    SELECT
        * EXCLUDE (parts),
        unnest(parts) AS part,
        generate_subscripts(parts, 1) AS place,
        regexp_replace(_internal.spaced_words(part), '^ near ', ' ') AS phrase
    FROM split
),

pieces AS (
    SELECT DISTINCT
        topic,
        kind,
        id,
        phrase,
        unnest([trim(phrase)] || string_split(trim(phrase), ' ')) AS piece
    FROM parts
    WHERE is_fitted AND phrase != ' '
),

texts AS MATERIALIZED (
    SELECT
        photo_id,
        _internal.spaced_words(concat_ws(' ', title, description, tags)) AS words
    FROM photos
    WHERE photo_id IN (SELECT members.photo_id FROM node_photos AS members)
),

-- Tags run words together, and the scripts that are listed have no spaces.
rare AS (
    SELECT
        pieces.topic,
        pieces.phrase
    FROM pieces
    INNER JOIN node_photos AS members
        ON pieces.topic = members.topic AND pieces.kind = members.kind AND pieces.id = members.id
    INNER JOIN texts ON members.photo_id = texts.photo_id
    WHERE contains(replace(texts.words, ' ', ''), replace(pieces.piece, ' ', ''))
    GROUP BY pieces.topic, pieces.phrase, pieces.piece
    HAVING count(DISTINCT members.user_id) FILTER (
        WHERE contains(texts.words, ' ' || pieces.piece || ' ')
        OR (
            pieces.phrase LIKE ' % % '
            AND contains(replace(texts.words, ' ', ''), replace(pieces.phrase, ' ', ''))
        )
        OR regexp_matches(pieces.piece, '[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Thai}]')
    ) < $crowd
),

withheld AS (
    SELECT * FROM rare
    UNION
    (
        SELECT
            topic,
            phrase
        FROM parts
        GROUP BY topic, phrase
        HAVING max(users) FILTER (WHERE NOT starts_with(part, 'near ')) < $crowd
    )
),

judged AS (
    SELECT
        parts.*,
        withheld.phrase IS NOT NULL
        OR (regexp_matches(parts.part, '\d\.\d') AND parts.geotaggers < $crowd) AS is_dropped
    FROM parts
    LEFT JOIN withheld ON parts.topic = withheld.topic AND parts.phrase = withheld.phrase
    WHERE parts.is_fitted AND parts.part != ''
)

SELECT
    topic,
    kind,
    id,
    string_agg(part, ', ' ORDER BY place) FILTER (WHERE NOT is_dropped) AS name
FROM judged
GROUP BY topic, kind, id
HAVING bool_or(is_dropped);
