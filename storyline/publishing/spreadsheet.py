"""Keeps users' text from running as a formula when a CSV file is opened in a spreadsheet."""

import re

# A spreadsheet that expects semicolons or tabs ignores our quotes, so a cell can begin after any
# of those or a line break. Text that has apostrophes there gets one more, so that removing one
# always restores the original. Python, DuckDB, PostgreSQL and MySQL all read this syntax.
CELL_BREAKS = r";\t\r\n"
FORMULA = r"""['"]*[=+@-]"""
UNGUARDED, GUARDED = f"(^|[{CELL_BREAKS}])({FORMULA})", r"\1'\2"
GUARD = f"(?<![^{CELL_BREAKS}])'(?={FORMULA})"

_unguarded = re.compile(UNGUARDED)


def as_text(cell: str) -> str:
    return _unguarded.sub(GUARDED, cell)
