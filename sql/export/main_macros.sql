-- role: query
-- One row per macro of schema main.
SELECT
    function_name,
    comment,
    parameters,
    function_type = 'table_macro' AS returns_table
FROM duckdb_functions()
WHERE database_name = current_database() AND schema_name = 'main' AND NOT internal
ORDER BY function_name;
