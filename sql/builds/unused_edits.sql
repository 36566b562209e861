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

joined AS (
    SELECT
        'codeword' AS kind,
        topic,
        id
    FROM _internal.codeword_merges
    UNION ALL
    SELECT
        'event' AS kind,
        topic,
        id
    FROM _internal.event_merges
)

SELECT format('the {} name ''{}''', given.kind, given.name) AS unused
FROM _internal.user_names AS given
LEFT JOIN present ON given.kind = present.kind AND given.id = present.id
LEFT JOIN joined ON given.topic = joined.topic AND given.kind = joined.kind AND given.id = joined.id
WHERE given.topic = $topic AND present.id IS NULL AND joined.id IS NULL
UNION ALL
SELECT format('the merge of the {} ''{}''', joined.kind, present.name) AS unused
FROM joined
INNER JOIN present ON joined.kind = present.kind AND joined.id = present.id
WHERE joined.topic = $topic
ORDER BY unused;
