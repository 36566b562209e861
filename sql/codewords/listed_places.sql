-- role: query
-- idle without: own_places
-- The analyst's places for this topic. One loaded for it alone hides a namesake loaded for all.
SELECT
    name AS label,
    lat,
    lon,
    radius,
    outline
FROM _internal.own_places
WHERE topic = $topic OR topic IS NULL
QUALIFY row_number() OVER (PARTITION BY _internal.folded(name) ORDER BY topic) = 1
ORDER BY name;
