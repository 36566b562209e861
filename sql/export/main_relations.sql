-- role: query
-- One row per table or view of schema main, with its comment and its columns.
WITH described AS (
    SELECT
        table_oid AS relation_oid,
        comment
    FROM duckdb_tables()
    UNION ALL
    SELECT
        view_oid AS relation_oid,
        comment
    FROM duckdb_views()
)

SELECT
    fields.table_name,
    described.comment,
    list(
        { 'name': fields.column_name, 'type': fields.data_type, 'comment': fields.comment }
        ORDER BY fields.column_index
    ) AS column_list
FROM duckdb_columns() AS fields
INNER JOIN described ON fields.table_oid = described.relation_oid
WHERE
    fields.database_name = current_database() AND fields.schema_name = 'main'
    AND NOT fields.internal
GROUP BY fields.table_name, described.comment
ORDER BY fields.table_name;
