from collections.abc import Iterator
from contextlib import contextmanager
from datetime import time
from os import PathLike
from pathlib import Path

lazy from matplotlib.figure import Figure

from storyline.api.session import Session
from storyline.errors import StorylineError, unknown
from storyline.publishing.plots.kinds import PLOT_SUFFIXES, PlotKind
lazy from storyline.publishing.drawing.story import Story
lazy from storyline.publishing.exporting.receipts import writing
lazy from storyline.publishing.exporting.sharing import Sharing
lazy from storyline.publishing.exporting.stage import published
lazy from storyline.publishing.plots.plot import plot
lazy from storyline.publishing.report.basemap import Basemap
lazy from storyline.publishing.report.page import page


class Reporting(Session):
    def report(
        self,
        path: str | PathLike[str],
        topic: str | None = None,
        *,
        pseudonymize: bool = False,
        min_users: int = 1,
        tiles: str | None = None,
        tiles_credit: str | None = None,
    ) -> Path:
        """Write a topic's results as one HTML page that needs no network. Returns its path.

        `tiles` is the address of the street map that a reader may switch on.
        """
        destination = _destination(path, "report", (".html", ".htm"))
        basemap = Basemap.at(tiles, tiles_credit)
        with writing(destination) as draft, self._story(topic, pseudonymize, min_users) as story:
            draft.write_text(page(story, basemap), encoding="utf-8")
        return destination

    def plot(
        self,
        path: str | PathLike[str] | None = None,
        topic: str | None = None,
        *,
        kind: str = "graph",
        at: str | time | None = None,
        descriptor: str | None = None,
        pseudonymize: bool = False,
        min_users: int = 1,
    ) -> Figure:
        """Draw a graph, map, itineraries or events. The figure shows in a notebook.

        With a `path` that ends in .png, .svg or .pdf, it is written there too.
        """
        if kind not in list(PlotKind):
            raise unknown("kind of plot", kind, [each.value for each in PlotKind])
        destination = None if path is None else _destination(path, "plot", PLOT_SUFFIXES)

        with self._story(topic, pseudonymize, min_users) as story:
            slide = plot(story, PlotKind(kind), at, descriptor)
        if destination:
            with writing(destination) as draft:
                slide.write(draft, destination.suffix.lower())
        return slide

    @contextmanager
    def _story(self, topic: str | None, pseudonymize: bool, min_users: int) -> Iterator[Story]:
        sharing = Sharing(pseudonymize, min_users)
        with self._built_topic(self._reading(), topic) as built, published(built, sharing) as shown:
            yield Story(built, shown, sharing)


def _destination(path: str | PathLike[str], product: str, suffixes: tuple[str, ...]) -> Path:
    destination = Path(path).expanduser()
    if destination.suffix.lower() not in suffixes:
        endings = f"{', '.join(suffixes[:-1])} or {suffixes[-1]}"
        other = (
            "`storyline plot` draws pictures"
            if product == "report"
            else "`storyline report` writes a page"
        )
        raise StorylineError(
            f"A {product}'s name must end in {endings}, and {destination.name!r} does not. {other}."
        )
    return destination
