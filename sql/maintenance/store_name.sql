-- role: script
-- A retired id gives up its claim to the name.
DELETE FROM _internal.user_names
WHERE
    topic = $topic AND kind = $kind
    AND (id = $id OR _internal.folded(name) = _internal.folded($name::VARCHAR));

INSERT INTO _internal.user_names
SELECT
    $topic AS topic,
    $kind AS kind,
    $id AS id,
    $name AS name
WHERE $name != '';
