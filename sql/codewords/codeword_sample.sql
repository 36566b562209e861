-- role: query
-- The photos that a descriptor's clusters are fitted on.
-- A person's photos weigh at most as much as ten, so that the clusters are the crowd's.
-- Priority sampling (Duffield, Lund and Thorup) keeps those weights unbiased, and hashing the id
-- makes the sample independent of row order.
WITH described AS (
    SELECT * FROM topic_photo_owners
    WHERE hash(photo_id) IN (
        SELECT hash(clustered.photo_id) FROM clustered_photos AS clustered
        WHERE clustered.descriptor = $descriptor
    )
),

people AS (
    SELECT
        user_id,
        _internal.user_limit(count(*), 10) AS weight
    FROM described
    GROUP BY user_id
),

drawn AS (
    SELECT
        described.*,
        people.weight,
        people.weight
        / ((md5_number_lower(described.photo_id || $seed::VARCHAR)::DOUBLE + 1) / pow(2, 64))
            AS priority
    FROM described
    INNER JOIN people ON described.user_id = people.user_id
    ORDER BY priority DESC, described.photo_id ASC
    LIMIT $sample_size
),

texts AS (
    SELECT * FROM _internal.photo_texts
    WHERE
        topic = $topic AND $descriptor = 'text'
        AND photo_id IN (SELECT drawn.photo_id FROM drawn)
)

SELECT
    drawn.photo_id,
    drawn.user_id,
    drawn.lat,
    drawn.lon,
    texts.terms,
    texts.tag_terms,
    CASE
        WHEN count(*) OVER () < $sample_size THEN drawn.weight
        ELSE greatest(drawn.weight, min(drawn.priority) OVER ())
    END AS weight,
    md5_number_upper(drawn.photo_id || $seed::VARCHAR) / pow(2, 64) AS draw
FROM drawn
LEFT JOIN texts ON drawn.photo_id = texts.photo_id
ORDER BY drawn.photo_id;
