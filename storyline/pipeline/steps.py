"""How a subject declares the build steps that need Python. SQL steps need no declaration."""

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
    """Fills tables that all topics share. Runs first, and commits as it goes."""


@dataclass(frozen=True)
class Step:
    """One entry of the `STEPS` list in a subject's steps.py."""

    name: str
    writes: tuple[str, ...]
    reads: tuple[str, ...]
    """Stored tables, views and SQL files. What the files read and bind is found by sqlglot."""

    run: str | None = None
    """`module:function`, called with the `Topic`. None stores the SQL file called `name`."""

    kind: Kind = Kind.DERIVE
    settings: tuple[str, ...] = ()
    """The settings that the Python code reads."""

    measure: str | None = None
    """For a fit, a query of (subject, amount) rows. The model is outgrown when one doubles."""

    revision: int = 1
    """Raise it when the Python code starts to give other results."""


class Skip(Exception):
    """Raised by a step that lacks its input. The message, if any, tells the user why."""
