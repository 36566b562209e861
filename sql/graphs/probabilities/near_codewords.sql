-- role: query
-- One row per codeword with a position and each of the 40 nearest of its descriptor, ties included.
-- `band` is their distance, in half octaves.
WITH located AS (
    SELECT
        descriptor,
        codeword_id,
        6371 * cos(radians(lat)) * cos(radians(lon)) AS x,
        6371 * cos(radians(lat)) * sin(radians(lon)) AS y,
        6371 * sin(radians(lat)) AS z
    FROM _internal.codeword_profiles
    WHERE topic = $topic AND lat IS NOT NULL AND lon IS NOT NULL
),

distances AS NOT MATERIALIZED (
    SELECT
        origin.codeword_id AS source_id,
        other.codeword_id AS target_id,
        (origin.x - other.x) * (origin.x - other.x)
        + (origin.y - other.y) * (origin.y - other.y)
        + (origin.z - other.z) * (origin.z - other.z) AS squared_km
    FROM located AS origin
    INNER JOIN located AS other ON origin.descriptor = other.descriptor
    WHERE origin.codeword_id != other.codeword_id
),

radii AS (
    SELECT
        source_id,
        list_max(min(squared_km, 40)) AS squared_km
    FROM distances
    GROUP BY source_id
)

SELECT
    distances.source_id,
    distances.target_id,
    round(2 * log2(sqrt(distances.squared_km) + 0.05))::INTEGER AS band
FROM distances
INNER JOIN radii ON distances.source_id = radii.source_id
WHERE distances.squared_km <= radii.squared_km
