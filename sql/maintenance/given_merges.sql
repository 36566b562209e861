-- role: query
-- One row per merge that the user has made, and whether the model still has each of the two.
WITH fitted AS (
    SELECT
        'codeword' AS kind,
        codeword_id AS id
    FROM fitted_codewords
    UNION ALL
    SELECT
        'event' AS kind,
        event_id AS id
    FROM _internal.event_centres
    WHERE topic = $topic
),

joined AS (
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

SELECT
    joined.kind,
    joined.id,
    joined.into_id,
    others.id IS NOT NULL AS has_other,
    kept.id IS NOT NULL AS has_kept
FROM joined
LEFT JOIN fitted AS others ON joined.kind = others.kind AND joined.id = others.id
LEFT JOIN fitted AS kept ON joined.kind = kept.kind AND joined.into_id = kept.id
WHERE joined.topic = $topic;
