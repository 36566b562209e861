"""Keeps users' text from running as a formula when a CSV file is opened in a spreadsheet."""

import re

# In the syntax that Python, DuckDB and Polars share. Text that already has apostrophes before
# such a sign gets one more, so that removing one always restores the original.
FORMULA_START = r"^'*[=+\-@\t\r]"
_formula = re.compile(FORMULA_START)


def as_text(cell: str) -> str:
    return f"'{cell}" if _formula.match(cell) else cell
