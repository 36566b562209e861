-- role: query
-- One row: whether any alias, and any private photo, is known.
SELECT
    (SELECT count(*) > 0 FROM _internal.user_aliases) AS has_aliases,
    (SELECT count(*) > 0 FROM _internal.private_photos) AS has_private;
