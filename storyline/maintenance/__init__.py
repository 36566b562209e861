"""Looking after a database: its status, its audits, names, and forgetting."""
