-- role: query
-- One row per descriptor of `clustered_photos`, with their number. Listing them takes longer.
WITH ours AS NOT MATERIALIZED (
    SELECT photo_id FROM photo_topics
    WHERE topic = $topic
),

total AS (SELECT count(*) AS photo_count FROM ours),

unlocated AS (
    SELECT photo_id FROM photos
    WHERE lat IS NULL OR lon IS NULL
),

counted AS (
    SELECT
        'text' AS descriptor,
        count(*) AS photo_count
    FROM _internal.photo_texts
    WHERE topic = $topic AND (len(terms) > 0 OR len(tag_terms) > 0)
    UNION ALL
    SELECT
        'position' AS descriptor,
        (FROM total) - count(*) AS photo_count
    FROM ours
    SEMI JOIN unlocated ON ours.photo_id = unlocated.photo_id
    UNION ALL
    SELECT
        descriptor,
        count(*) AS photo_count
    FROM _internal.reduced_vectors
    WHERE topic = $topic
    GROUP BY descriptor
)

FROM counted
WHERE
    photo_count > 0
    AND _internal.is_chosen_descriptor(descriptor, $descriptors, $codeword_column)
    AND descriptor != $codeword_column;
