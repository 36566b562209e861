"""The Python interface: one class, assembled from one module per group of operations.

Operations import what they need when called, which keeps the command line quick to start.
"""

from os import PathLike

from storyline.api.albums import Albums
from storyline.api.building import Building
from storyline.api.evaluating import Evaluating
from storyline.api.exporting import Exporting
from storyline.api.loading import Loading
from storyline.api.maintaining import Maintaining
from storyline.api.personalizing import Personalizing
from storyline.api.pictures import Pictures
from storyline.api.querying import Querying
from storyline.api.recommending import Recommending
from storyline.api.reporting import Reporting
from storyline.runtime.resources import Resources


class Storyline(
    Loading,
    Pictures,
    Building,
    Querying,
    Recommending,
    Personalizing,
    Albums,
    Evaluating,
    Exporting,
    Reporting,
    Maintaining,
):
    """A storyline database. Make one with `connect`."""


def connect(
    path: str | PathLike[str], *, threads: int | None = None, memory_limit: str | None = None
) -> Storyline:
    """Work with the database at `path`. Only `load` creates the file."""
    return Storyline(path, Resources(threads, memory_limit))
