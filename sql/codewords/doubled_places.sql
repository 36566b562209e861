-- role: query
-- inputs: given_places
-- One row per name that the lists give to different places.
SELECT min(name) AS name
FROM given_places
GROUP BY _internal.folded(name)
HAVING count(DISTINCT hash(lat, lon, radius, outline)) > 1
ORDER BY min(name);
