-- role: query
-- What places are fitted on. Any change to the analyst's list makes them outgrown.
WITH positions AS (
    SELECT coalesce(max(photo_count), 0) AS amount FROM descriptor_counts
    WHERE descriptor = 'position' AND $place_method = 'crowd'
),

listed AS (
    SELECT left(md5(bit_xor(hash(label, lat, lon, radius, outline))::VARCHAR), 6) AS version
    FROM listed_places
)

SELECT
    'position' AS subject,
    amount
FROM positions
UNION ALL
SELECT
    coalesce('the list of places ' || listed.version, 'the empty list of places') AS subject,
    1 AS amount
FROM listed
CROSS JOIN positions
WHERE listed.version IS NOT NULL OR positions.amount > 0;
