-- role: query
-- The photos that a descriptor's clusters are fitted on.
-- A person's photos weigh at most as much as ten, so that the clusters are the crowd's.
-- Priority sampling (Duffield, Lund and Thorup) keeps those weights unbiased, and hashing the id
-- makes the sample independent of row order.
WITH weighted AS (
    SELECT
        owners.photo_id,
        owners.user_id,
        _internal.user_limit(count(*) OVER by_user, 10) AS weight,
        (md5_number_lower(owners.photo_id || $seed::VARCHAR)::DOUBLE + 1) / pow(2, 64) AS draw
    FROM clustered_photos AS described
    INNER JOIN topic_photo_owners AS owners ON described.photo_id = owners.photo_id
    WHERE described.descriptor = $descriptor
    WINDOW by_user AS (PARTITION BY owners.user_id)
),

drawn AS (
    SELECT
        *,
        weight / draw AS priority
    FROM weighted
    ORDER BY priority DESC, photo_id ASC
    LIMIT $sample_size
)

SELECT
    photo_id,
    user_id,
    CASE
        WHEN count(*) OVER () < $sample_size THEN weight
        ELSE greatest(weight, min(priority) OVER ())
    END AS weight,
    md5_number_upper(photo_id || $seed::VARCHAR) / pow(2, 64) AS draw
FROM drawn
ORDER BY photo_id;
