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
)

SELECT format('the {} name ''{}''', given.kind, given.name) AS unused
FROM _internal.user_names AS given
ANTI JOIN present ON given.kind = present.kind AND given.id = present.id
ANTI JOIN given_merges AS joined
    ON given.kind = joined.kind AND given.id = joined.id AND joined.has_other
WHERE given.topic = $topic
UNION
SELECT
    CASE
        WHEN joined.has_other THEN format('the merge of the {} ''{}''', joined.kind, present.name)
        WHEN joined.has_kept THEN format('a merge into the {} ''{}''', joined.kind, present.name)
        ELSE format('a merge of two {}s that are both gone', joined.kind)
    END AS unused
FROM given_merges AS joined
LEFT JOIN present
    ON joined.kind = present.kind AND if(joined.has_other, joined.id, joined.into_id) = present.id
WHERE NOT (joined.has_other AND joined.has_kept)
ORDER BY unused;
