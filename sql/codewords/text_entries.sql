-- role: query
-- inputs: wanted_photos
-- The non-zero entries of the wanted photos' text vectors.
-- A tag counts half: people tag whole uploads at once, but title single photos.
WITH uses AS (
    SELECT
        wanted.row_index,
        texts.terms,
        unnest(_internal.photo_words(texts.terms, texts.tag_terms)) AS term
    FROM wanted_photos AS wanted
    INNER JOIN _internal.photo_texts AS texts ON wanted.photo_id = texts.photo_id
    WHERE texts.topic = $topic
)

SELECT
    uses.row_index::INTEGER AS row_index,
    known.dimension,
    (known.weight * if(list_contains(uses.terms, uses.term), 1, 0.5))::FLOAT AS weight
FROM uses
INNER JOIN _internal.codeword_terms AS known ON uses.term = known.term
WHERE known.topic = $topic;
