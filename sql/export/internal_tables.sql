-- role: query
-- The statement that makes each table of schema _internal.
SELECT sql FROM duckdb_tables()
WHERE database_name = current_database() AND schema_name = '_internal';
