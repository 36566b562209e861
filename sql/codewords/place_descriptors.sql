-- role: query
-- idle without: category_codewords
-- The given columns whose categories are places: their people are typically four times as close
-- to the middle of their category as to the middle of the topic.
WITH visits AS (
    SELECT
        codes.descriptor,
        codes.codeword_id,
        owners.user_id,
        owners.lat,
        owners.lon
    FROM _internal.photo_codes AS codes
    INNER JOIN topic_photo_owners AS owners ON codes.photo_id = owners.photo_id
    WHERE
        codes.topic = $topic AND codes.descriptor != 'scene' AND owners.lat IS NOT NULL
        AND codes.descriptor IN (
            SELECT given.descriptor FROM _internal.category_codewords AS given
            WHERE given.topic = $topic
        )
    GROUP BY codes.descriptor, codes.codeword_id, owners.user_id, owners.lat, owners.lon
    -- A sample, since medians cannot spill to disk.
    ORDER BY hash(owners.user_id, owners.lat, owners.lon), codes.codeword_id
    LIMIT 200000
),

offsets AS (
    SELECT
        descriptor,
        codeword_id,
        user_id,
        _internal.km_apart(
            lat, lon, quantile_disc(lat, 0.5) OVER category, quantile_disc(lon, 0.5) OVER category
        ) AS within,
        _internal.km_apart(
            lat, lon, quantile_disc(lat, 0.5) OVER whole, quantile_disc(lon, 0.5) OVER whole
        ) AS overall
    FROM visits
    WINDOW category AS (PARTITION BY codeword_id), whole AS (PARTITION BY descriptor)
),

people AS (
    SELECT
        descriptor,
        median(within) AS within,
        median(overall) AS overall
    FROM offsets
    GROUP BY descriptor, codeword_id, user_id
)

SELECT descriptor FROM people
GROUP BY descriptor
HAVING 4 * median(within) <= quantile_cont(overall, 0.75);
