-- role: query
-- One row per photo and chosen descriptor whose codewords are clusters.
-- `digest` changes when the photo's vector does.
WITH described AS (
    SELECT
        'text' AS descriptor,
        photo_id,
        digest
    FROM _internal.photo_texts
    WHERE
        topic = $topic AND (len(terms) > 0 OR len(tag_terms) > 0) AND (
            $sees_all OR photo_id IN (SELECT seen.photo_id FROM revisited_photos AS seen)
        )
    UNION ALL
    SELECT
        'position' AS descriptor,
        photo_id,
        hash(lat, lon) AS digest
    FROM topic_photo_owners
    WHERE lat IS NOT NULL AND lon IS NOT NULL
    UNION ALL
    SELECT
        descriptor,
        photo_id,
        digest
    FROM picture_photos
)

SELECT
    descriptor,
    photo_id,
    digest
FROM described
WHERE
    _internal.is_chosen_descriptor(descriptor, $descriptors, $codeword_column)
    AND descriptor != $codeword_column;
