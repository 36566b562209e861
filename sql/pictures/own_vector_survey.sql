-- role: query
-- inputs: staged_vectors
-- One row: what storing the staged vectors would do, and what forbids it.
WITH staged AS (
    SELECT
        photo_id,
        coalesce(photo_id IN (SELECT photos.photo_id FROM photos), FALSE) AS is_known,
        count(DISTINCT hash(scale, codes)) AS versions
    FROM staged_vectors
    GROUP BY photo_id
),

lengths AS (
    SELECT len(codes) AS width FROM staged_vectors
    UNION
    SELECT len(codes) AS width FROM _internal.own_vectors
    WHERE
        descriptor = $descriptor
        AND NOT $replace
        AND photo_id NOT IN (
            SELECT staged.photo_id FROM staged
            WHERE staged.is_known
        )
)

SELECT
    count(*) FILTER (WHERE is_known) AS known,
    count(*) FILTER (WHERE NOT is_known) AS unknown,
    min(photo_id) FILTER (WHERE versions > 1) AS repeated,
    (SELECT list(lengths.width ORDER BY lengths.width) FROM lengths) AS widths
FROM staged;
