-- role: query
-- One row per sampled cell, person and word that three people use, with one such photo's row.
-- Past $most_rows, the commonest words are left out: those of a country or a camera.
WITH uses AS (
    SELECT
        sampled.sample_row,
        hash(sampled.cell_lat, sampled.cell_lon) AS cell,
        hash(sampled.user_id) AS visitor,
        hash(unnest(list_concat(texts.terms, texts.tag_terms))) AS term
    FROM _internal.photo_texts AS texts
    INNER JOIN place_sample AS sampled ON texts.photo_id = sampled.photo_id
    WHERE texts.topic = $topic
),

entries AS MATERIALIZED (
    SELECT
        term,
        visitor,
        min(sample_row) AS sample_row
    FROM uses
    GROUP BY term, visitor, cell
),

shared AS (
    SELECT
        term,
        (row_number() OVER rarest_first)::INTEGER AS word
    FROM entries
    GROUP BY term
    HAVING count(DISTINCT visitor) >= 3
    WINDOW rarest_first AS (ORDER BY count(*), term)
    QUALIFY sum(count(*)) OVER rarest_first <= $most_rows
)

SELECT
    entries.sample_row,
    shared.word
FROM entries
INNER JOIN shared ON entries.term = shared.term;
