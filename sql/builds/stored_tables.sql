-- role: query
-- One row per table of the open file, with its columns.
SELECT
    schema_name,
    table_name,
    list(column_name ORDER BY column_index) AS column_names
FROM duckdb_columns()
WHERE database_name = current_database()
GROUP BY schema_name, table_name
ORDER BY schema_name, table_name;
