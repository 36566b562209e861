-- role: query
-- One row per sampled position, person and word that three people use.
-- `word` stands for the word, and `word_use` for the word and the person.
WITH uses AS (
    SELECT DISTINCT
        sampled.lat,
        sampled.lon,
        sampled.user_id,
        unnest(_internal.photo_words(texts.terms, texts.tag_terms)) AS term
    FROM _internal.photo_texts AS texts
    INNER JOIN place_sample AS sampled ON texts.photo_id = sampled.photo_id
    WHERE texts.topic = $topic
),

shared AS (
    SELECT term
    FROM uses
    GROUP BY term
    HAVING count(DISTINCT user_id) >= 3
)

SELECT
    uses.lat,
    uses.lon,
    hash(uses.term) AS word,
    hash(uses.term, uses.user_id) AS word_use
FROM uses
SEMI JOIN shared ON uses.term = shared.term;
