-- role: query
-- One row: the last migration applied, and the digest of the views and macros installed.
SELECT
    (SELECT max(migrations.version) FROM _internal.migrations) AS version,
    (SELECT max(installed.digest) FROM _internal.installed_definitions AS installed) AS digest;
