-- role: query
-- One row per column of text in the file's tables that have rows, users' own among them.
SELECT
    schema_name,
    table_name,
    column_name
FROM duckdb_columns()
WHERE
    database_name = current_database()
    AND data_type IN ('VARCHAR', 'VARCHAR[]', 'JSON')
    AND table_oid IN (
        SELECT stored.table_oid FROM duckdb_tables() AS stored
        WHERE stored.estimated_size > 0
    )
ORDER BY schema_name, table_name, column_index;
