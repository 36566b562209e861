"""Numerical solvers. They take arrays and know nothing of the database."""
