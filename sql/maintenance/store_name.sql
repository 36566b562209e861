-- role: script
-- An empty name restores the fitted one. A retired id gives up its claim to the name.
DELETE FROM _internal.user_names
WHERE topic = $topic AND kind = $kind AND (id = $id OR name = $name);

INSERT INTO _internal.user_names
SELECT
    $topic AS topic,
    $kind AS kind,
    $id AS id,
    $name AS name
WHERE $name != '';
