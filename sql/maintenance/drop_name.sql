-- role: script
-- Also one whose id a refit has retired. Returns that id.
DELETE FROM _internal.user_names
WHERE topic = $topic AND kind = $kind AND _internal.folded(name) = _internal.folded($name::VARCHAR)
RETURNING id;
