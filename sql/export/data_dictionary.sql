-- role: query
-- One row per exported column.
SELECT
    listed.table_name::VARCHAR AS table_name, -- The table.
    listed.position::INTEGER AS position, -- The column's place in it, from 1.
    listed.column_name::VARCHAR AS column_name, -- The column.
    listed.data_type::VARCHAR AS data_type, -- Its DuckDB type.
    listed.description::VARCHAR AS description, -- What it holds.
    listed.dimension::VARCHAR AS dimension, -- The dimension whose key, its first column, this is.
    listed.table_description::VARCHAR AS table_description -- What a row of the table stands for.
FROM (SELECT unnest($columns, recursive := TRUE)) AS listed;
