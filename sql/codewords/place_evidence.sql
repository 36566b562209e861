-- role: query
-- What places are fitted on. Any change to the analyst's list makes them outgrown.
SELECT
    'position' AS subject,
    count(*) AS amount
FROM clustered_photos
WHERE descriptor = 'position' AND $place_method = 'crowd'
UNION ALL
SELECT
    'the list of places ' || left(md5(bit_xor(hash(label, lat, lon, radius, outline))::VARCHAR), 6)
        AS subject,
    1 AS amount
FROM listed_places
HAVING count(*) > 0;
