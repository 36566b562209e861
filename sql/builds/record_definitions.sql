-- role: script
DELETE FROM _internal.installed_definitions;
INSERT INTO _internal.installed_definitions VALUES ($digest, $names);
