-- role: script
-- inputs: given_places
DELETE FROM _internal.own_places
WHERE
    topic IS NOT DISTINCT FROM $topic
    AND (
        list_contains($replaced_files::VARCHAR[], file_name)
        OR _internal.folded(name) IN (
            SELECT _internal.folded(given.name) FROM given_places AS given
        )
    );

INSERT INTO _internal.own_places BY NAME
SELECT DISTINCT ON (_internal.folded(name))
    file_name,
    name,
    lat,
    lon,
    radius,
    outline,
    $topic AS topic
FROM given_places
ORDER BY name, file_name;
