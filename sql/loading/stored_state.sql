-- One row: whether any alias, and any private photo, is known.
SELECT
    EXISTS (FROM _internal.user_aliases) AS has_aliases,
    EXISTS (FROM _internal.private_photos) AS has_private;
