-- role: query
-- One row per codeword of the model. Of namesakes, the lowest `precedence` keeps the plain label.
-- `shown_id` is that of the codeword into which the user has merged it, or else its own.
WITH fitted AS (
    SELECT
        codeword_id,
        descriptor,
        label,
        if(descriptor = $codeword_column, 0, 2) AS precedence
    FROM _internal.category_codewords
    WHERE topic = $topic
    UNION ALL
    SELECT
        codeword_id,
        'position' AS descriptor,
        label,
        1 AS precedence
    FROM _internal.places
    WHERE topic = $topic
    UNION ALL
    SELECT
        codeword_id,
        descriptor,
        label,
        if(descriptor = 'position', 1, 2) AS precedence
    FROM _internal.codeword_centres
    WHERE topic = $topic
)

SELECT
    fitted.*,
    coalesce(survivors.codeword_id, fitted.codeword_id) AS shown_id
FROM fitted
LEFT JOIN _internal.codeword_merges AS joined
    ON joined.topic = $topic AND fitted.codeword_id = joined.id
LEFT JOIN fitted AS survivors ON joined.into_id = survivors.codeword_id;
