-- The descriptor that tells each built topic best.
CREATE TABLE _internal.main_descriptors (
    topic VARCHAR NOT NULL,
    descriptor VARCHAR NOT NULL
);

-- Until the next build weighs the evidence: a given column, then places, text and pictures.
INSERT INTO _internal.main_descriptors
WITH sizes AS (
    SELECT
        topic,
        descriptor,
        2 * sum(photo_count) >= max(sum(photo_count)) OVER (PARTITION BY topic) AS is_common
    FROM _internal.codeword_profiles
    GROUP BY topic, descriptor
)

SELECT
    sizes.topic,
    sizes.descriptor
FROM sizes
LEFT JOIN _internal.topic_settings AS chosen ON sizes.topic = chosen.topic
QUALIFY row_number() OVER (
    PARTITION BY sizes.topic
    ORDER BY
        sizes.descriptor = json_extract_string(chosen.settings, 'codeword_column') DESC,
        sizes.is_common DESC,
        list_position(['position', 'text', 'scene'], sizes.descriptor) ASC,
        sizes.descriptor ASC
) = 1;
