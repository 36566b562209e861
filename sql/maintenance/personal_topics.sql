-- role: query
-- One row per topic and person after whom it may be named. A load names a topic after its file or
-- folder, and downloaders name those after a person's id, alias or full name.
WITH people AS (
    SELECT user_id FROM users
    UNION
    SELECT user_id FROM _internal.private_photos
),

spellings AS (
    SELECT
        user_id,
        _internal.spaced_words(user_id) AS words
    FROM people
    UNION
    SELECT
        user_id,
        _internal.spaced_words(alias) AS words
    FROM _internal.user_aliases
),

names AS (
    SELECT
        topic,
        _internal.spaced_words(topic) AS words
    FROM topics
),

spelt AS (
    SELECT
        names.topic,
        spellings.user_id,
        -- "anna" may be another Anna, but "12345678 n00" is nobody else.
        regexp_matches(spellings.words, '\d{6}|\d.*\pL|\pL.*\d') AS is_certain
    FROM names
    INNER JOIN spellings
        ON
            replace(names.words, ' ', '') = replace(spellings.words, ' ', '')
            OR (
                contains(names.words, spellings.words)
                AND regexp_matches(spellings.words, '\d{6}|\pL')
            )
),

first_loads AS (
    SELECT
        topic,
        min(load_id) AS load_id
    FROM _internal.load_photos
    GROUP BY topic
)

SELECT
    spelt.topic,
    spelt.user_id
FROM spelt
LEFT JOIN topic_users ON spelt.topic = topic_users.topic AND spelt.user_id = topic_users.user_id
WHERE spelt.is_certain OR topic_users.user_id IS NOT NULL
UNION
SELECT
    first_loads.topic,
    personal_loads.user_id
FROM first_loads
INNER JOIN personal_loads ON first_loads.load_id = personal_loads.load_id
INNER JOIN loads ON first_loads.load_id = loads.load_id
WHERE contains(loads.sources, first_loads.topic);
