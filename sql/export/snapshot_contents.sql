-- role: query
-- A digest of the names of everything in the attached database `snapshot`.
WITH contents AS (
    SELECT concat_ws('.', schema_name, table_name, column_name) AS name
    FROM duckdb_columns()
    WHERE database_name = 'snapshot' AND NOT internal
    UNION ALL
    SELECT concat_ws('.', schema_name, function_name) AS name
    FROM duckdb_functions()
    WHERE database_name = 'snapshot' AND NOT internal
)

SELECT md5(coalesce(string_agg(name, ' ' ORDER BY name), '')) AS digest FROM contents;
