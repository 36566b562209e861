"""A step fills a stored table, and is the file of that name: `.sql`, or `.py` with a `fill`.

A subject lists its Python steps in its steps.py. SQL steps need only their first line.
"""

from dataclasses import dataclass
from enum import Enum


class Kind(Enum):
    DERIVE = "derive"
    """Recomputed whenever an input changes. Its tables are emptied first."""

    EXTEND = "extend"
    """Keeps its rows while only the data changes, and mends them. A new model empties them."""

    FIT = "fit"
    """Learns a model, which outlasts new data. It sees the old model, and replaces it."""

    CACHE = "cache"
    """Fills tables that all topics share, from files. Runs first, and commits as it goes.

    Its module also has `files_have_changed(topic)`.
    """


@dataclass(frozen=True)
class Step:
    name: str
    kind: Kind = Kind.DERIVE
    also_fills: tuple[str, ...] = ()
    """The other tables of the same result."""

    reads: tuple[str, ...] = ()
    """The tables, views and SQL files that the Python code names. sqlglot finds what those read."""

    looks_back_at: tuple[str, ...] = ()
    """Queries on the results being replaced. They lend ids, and shape nothing."""

    settings: tuple[str, ...] = ()
    """The settings that the Python code reads."""

    learns: str = ""
    """For a fit, what users call its model."""

    measure: str | None = None
    """For a fit, a query of (subject, amount) rows. The model is outgrown when one doubles."""

    @property
    def writes(self) -> tuple[str, ...]:
        return (self.name, *self.also_fills)


@dataclass(frozen=True)
class Solver:
    """A package of storyline.solvers that numba compiles."""

    name: str
    called_by: str
    foretold_by: str
    """The table whose rows are the earliest sign that the build will need it."""


SOLVERS = (
    Solver("lasso", called_by="edge_coefficients", foretold_by="stream_members"),
    Solver("album", called_by="album_labels", foretold_by="ordered_events"),
)


class Skip(Exception):
    """Raised by a step that lacks its input. The message, if any, tells the user why."""
