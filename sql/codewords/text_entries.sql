-- role: query
-- inputs: wanted_texts
-- The non-zero entries of the wanted photos' text vectors.
-- A tag counts half: people tag whole uploads at once, but title single photos.
WITH uses AS (
    SELECT
        row_index,
        unnest(terms) AS term,
        1::DOUBLE AS share
    FROM wanted_texts
    UNION ALL
    SELECT
        row_index,
        unnest(tag_terms) AS term,
        0.5::DOUBLE AS share
    FROM wanted_texts
)

SELECT
    uses.row_index::INTEGER AS row_index,
    known.dimension,
    max(known.weight * uses.share)::FLOAT AS weight
FROM uses
INNER JOIN _internal.codeword_terms AS known ON uses.term = known.term
WHERE known.topic = $topic
GROUP BY uses.row_index, known.dimension;
