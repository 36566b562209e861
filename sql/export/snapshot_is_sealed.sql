-- role: query
-- inputs: seal
-- Whether the database `snapshot` holds just the relations and macros that it was sealed with.
WITH contents AS (
    SELECT concat_ws('.', schema_name, table_name, column_name) AS name
    FROM duckdb_columns()
    WHERE database_name = 'snapshot' AND NOT internal
    UNION ALL
    SELECT concat_ws('.', schema_name, function_name) AS name
    FROM duckdb_functions()
    WHERE database_name = 'snapshot' AND NOT internal
)

SELECT md5(string_agg(name, ' ' ORDER BY name)) IN (SELECT seal.digest FROM _export.seal) AS same
FROM contents;
