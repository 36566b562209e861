-- role: query
-- One row per table: the columns that are stored, and its foreign keys.
WITH stored AS (
    SELECT
        table_oid,
        list(column_name ORDER BY column_index) AS column_names
    FROM duckdb_columns()
    WHERE NOT is_generated
    GROUP BY table_oid
),

keys AS (
    SELECT
        table_oid,
        list(
            (referenced_table, constraint_column_names, referenced_column_names)
        ) AS foreign_keys
    FROM duckdb_constraints()
    WHERE constraint_type = 'FOREIGN KEY'
    GROUP BY table_oid
)

SELECT
    known.schema_name,
    known.table_name,
    stored.column_names,
    coalesce(keys.foreign_keys, []) AS foreign_keys
FROM duckdb_tables() AS known
INNER JOIN stored ON known.table_oid = stored.table_oid
LEFT JOIN keys ON known.table_oid = keys.table_oid
WHERE known.database_name = current_database()
ORDER BY known.table_oid;
