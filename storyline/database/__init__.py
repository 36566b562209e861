"""The DuckDB file: opening it, migrating it and running the SQL files on it."""
