-- role: query
-- The files that are open as databases, which a load must not read as sources.
SELECT path FROM duckdb_databases()
WHERE path IS NOT NULL;
