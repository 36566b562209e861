-- role: query
-- One row per codeword and event, with a name that at least $crowd people stand behind.
-- A fitted name is made of people's words, and loses those that fewer of them wrote.
WITH nodes AS (
    SELECT
        codewords.topic,
        'codeword' AS kind,
        codewords.codeword_id AS id,
        codewords.label AS name,
        codewords.users,
        centres.codeword_id IS NOT NULL AS is_fitted
    FROM codewords
    LEFT JOIN _internal.codeword_centres AS centres
        ON codewords.topic = centres.topic AND codewords.codeword_id = centres.codeword_id
    UNION ALL
    SELECT
        topic,
        'event' AS kind,
        event_id AS id,
        name,
        users,
        NOT is_misc AS is_fitted
    FROM events
),

name_words AS (
    SELECT
        nodes.topic,
        nodes.kind,
        nodes.id,
        unnest(regexp_extract_all(nodes.name, '[^ ,]+')) AS word,
        generate_subscripts(regexp_extract_all(nodes.name, '[^ ,]+'), 1) AS place
    FROM nodes
    ANTI JOIN _internal.user_names AS own
        ON nodes.topic = own.topic AND nodes.kind = own.kind AND nodes.id = own.id
    WHERE nodes.is_fitted
),

written AS (
    SELECT
        texts.topic,
        photos.user_id,
        unnest(_internal.photo_words(texts.terms, texts.tag_terms)) AS word
    FROM _internal.photo_texts AS texts
    INNER JOIN photos ON texts.photo_id = photos.photo_id
),

rare AS (
    SELECT
        written.topic,
        written.word
    FROM written
    SEMI JOIN name_words ON written.topic = name_words.topic AND written.word = name_words.word
    GROUP BY written.topic, written.word
    HAVING count(DISTINCT written.user_id) < $crowd
),

shortened AS (
    SELECT
        name_words.topic,
        name_words.kind,
        name_words.id,
        string_agg(name_words.word, ' ' ORDER BY name_words.place)
        FILTER (WHERE rare.word IS NULL AND NOT regexp_matches(name_words.word, '^[(#]')) AS name
    FROM name_words
    LEFT JOIN rare ON name_words.topic = rare.topic AND name_words.word = rare.word
    GROUP BY name_words.topic, name_words.kind, name_words.id
    HAVING count(rare.word) > 0
)

SELECT
    nodes.topic,
    nodes.kind,
    nodes.id,
    nodes.users,
    CASE
        WHEN nodes.users < $crowd THEN nodes.kind || ' ' || nodes.id
        WHEN shortened.id IS NULL THEN nodes.name
        ELSE coalesce(shortened.name || ' #', nodes.kind || ' ') || nodes.id
    END AS name
FROM nodes
LEFT JOIN shortened
    ON nodes.topic = shortened.topic AND nodes.kind = shortened.kind AND nodes.id = shortened.id;
