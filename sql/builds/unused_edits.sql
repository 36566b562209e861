-- role: query
-- One row per name and merge that the user has given, and whose codeword or event a refit has
-- retired. They stay stored.
WITH present AS (
    SELECT
        'codeword' AS kind,
        codeword_id AS id,
        label AS name
    FROM codewords
    WHERE topic = $topic
    UNION ALL
    SELECT
        'event' AS kind,
        event_id AS id,
        name
    FROM events
    WHERE topic = $topic
),

merges AS (
    SELECT
        'codeword' AS kind,
        *
    FROM _internal.codeword_merges
    UNION ALL
    SELECT
        'event' AS kind,
        *
    FROM _internal.event_merges
)

SELECT format('the {} name ''{}''', given.kind, given.name) AS edit
FROM _internal.user_names AS given
LEFT JOIN present ON given.kind = present.kind AND given.id = present.id
LEFT JOIN merges ON given.topic = merges.topic AND given.kind = merges.kind AND given.id = merges.id
WHERE given.topic = $topic AND present.id IS NULL AND merges.id IS NULL
UNION ALL
SELECT format('the merge of the {} ''{}''', merges.kind, present.name) AS edit
FROM merges
INNER JOIN present ON merges.kind = present.kind AND merges.id = present.id
WHERE merges.topic = $topic
ORDER BY edit;
