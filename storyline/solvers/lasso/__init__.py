"""The lasso of the storyline graphs."""
