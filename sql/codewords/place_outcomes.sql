-- role: query
-- inputs: given_places
-- What storing the given lists does, in the form of a load's summary.
WITH given AS (
    SELECT DISTINCT ON (_internal.folded(name)) * FROM given_places
    ORDER BY name, file_name
),

earlier AS (
    SELECT * FROM _internal.own_places
    WHERE topic IS NOT DISTINCT FROM $topic
),

outcomes AS (
    SELECT
        CASE
            WHEN earlier.name IS NULL THEN 'added'
            WHEN given.name IS NULL THEN 'removed'
            WHEN
                (given.name, given.lat, given.lon, given.radius, given.outline) IS DISTINCT FROM
                (earlier.name, earlier.lat, earlier.lon, earlier.radius, earlier.outline)
                THEN 'updated'
            ELSE 'unchanged'
        END AS outcome
    FROM given
    FULL JOIN earlier ON _internal.folded(given.name) = _internal.folded(earlier.name)
    WHERE given.name IS NOT NULL OR list_contains($replaced_files::VARCHAR[], earlier.file_name)
)

SELECT
    'places ' || outcome AS outcome,
    NULL::VARCHAR AS reason,
    count(*) AS count
FROM outcomes
GROUP BY outcome
ORDER BY outcome;
