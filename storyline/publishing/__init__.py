"""Results on their way out of the database: exports and the report."""
