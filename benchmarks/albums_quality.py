"""The quality of events, order, captions and summaries on the public data under STORYLINE_DATA.

python -m benchmarks.albums_quality [events] [chance] [order] [captions] [summaries]
"""

import logging
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import polars as pl
from sklearn.metrics import adjusted_rand_score

from storyline import connect
from storyline.api import Storyline
from storyline.cli.output import print_frame
from storyline.database.files import scratch_database
from storyline.evaluation.albums import Fitted
from storyline.evaluation.segments import boundary_scores
from storyline.events.contents import contents_of
from storyline.events.problems import Decoder
from storyline.loaders import LoadOptions, load_sources
from storyline.pipeline.topic import Topic
from storyline.pipeline.workspace import fit
from storyline.runtime.resources import Resources

Row = tuple[str, str, str, float]
"""Data, method, metric and value."""

BASELINES = {"k-means and ILP": {"event_method": "kmeans"}, "paper": {"preset": "paper"}}


def scripts(data: Path) -> list[Path]:
    return sorted((data / "scripts").glob("*.csv"))


@contextmanager
def loaded(source: Path) -> Iterator[Storyline]:
    with TemporaryDirectory() as folder, connect(Path(folder) / "quality.duckdb") as database:
        database.load(source, topic=source.stem)
        yield database


@contextmanager
def decoded(source: Path | pl.DataFrame, name: str, **settings: str) -> Iterator[Topic]:
    """A topic with its events, and nothing else built."""
    with scratch_database(Resources()) as database:
        load_sources(database, [source], LoadOptions(topic=name))
        with Topic(database, name, settings) as topic:
            fit(topic, "photo_events")
            yield topic


def labellings(source: Path, *, with_baselines: bool = True) -> Iterator[tuple[str, pl.DataFrame]]:
    """Each method's event_id for the rows of `source`, whose labels no build reads."""
    rows = pl.read_csv(source, infer_schema=False).sort("taken_at")

    def with_events(labels: pl.DataFrame) -> pl.DataFrame:
        return rows.join(labels["photo_id", "event_id"], on="photo_id", maintain_order="left")

    with decoded(source, source.stem) as topic:
        yield "storyline", with_events(topic.frame("photo_events"))
        contents = contents_of(topic, topic.frame("album_members"))
        yield "nearest event", with_events(Fitted(topic, Decoder.load(topic)).nearest(contents))
    for method, settings in BASELINES.items() if with_baselines else ():
        with decoded(source, source.stem, **settings) as topic:
            yield method, with_events(topic.frame("photo_events"))


def moment_f1(photos: pl.DataFrame) -> float:
    """Each moment's best F1 with one event, averaged."""
    told = (
        photos.with_columns(size=pl.len().over("event_id"), moment=pl.col("moments").str.split(" "))
        .explode("moment")
        .drop_nulls("moment")
    )
    f1 = 2 * pl.len().over("moment", "event_id") / (pl.col("size") + pl.len().over("moment"))
    scored = told.select("moment", f1=f1 * (pl.col("event_id") != 0))
    return scored.group_by("moment").max()["f1"].mean()


def events(data: Path) -> Iterator[Row]:
    for source in scripts(data):
        for method, photos in labellings(source):
            yield (
                source.stem,
                method,
                "ari",
                adjusted_rand_score(*photos["human_label", "event_id"]),
            )
    for method, photos in labellings(data / "weddings.csv"):
        yield "weddings", method, "moment f1", moment_f1(photos)
    for method, photos in labellings(data / "wearable" / "photos.csv", with_baselines=False):
        found, true = (
            (column != column.shift()).arg_true().to_list()
            for column in photos["event_id", "human_label"]
        )
        yield "wearable", method, "segments", len(found) + 1
        for metric, value in boundary_scores(found, true, 2).items():
            yield "wearable", method, metric, value


def chance(data: Path) -> Iterator[Row]:
    """How many events have an order, as the albums are and with the times shuffled in each."""
    for source in [*scripts(data), data / "weddings.csv", data / "cooking.csv"]:
        rows = pl.read_csv(source, infer_schema=False)
        draw = pl.Series(np.random.default_rng(0).random(len(rows)))
        shuffled = rows.with_columns(draw=draw).with_columns(
            pl.col("taken_at").sort_by("draw").over("album_id")
        )
        for method, photos in {"real": rows, "shuffled": shuffled}.items():
            with decoded(photos, source.stem) as topic:
                has_order = topic.frame("events").filter(~pl.col("is_misc"))["has_order"]
            yield source.stem, method, "events", len(has_order)
            yield source.stem, method, "has_order", has_order.sum()


def evaluated(task: str, sources: list[Path]) -> Iterator[Row]:
    for source in sources:
        with loaded(source) as database:
            yield from database.evaluate(task).select("topic", "method", "metric", "value").rows()


def order(data: Path) -> Iterator[Row]:
    return evaluated("order", [*scripts(data), data / "weddings.csv", data / "cooking.csv"])


def captions(data: Path) -> Iterator[Row]:
    return evaluated("captions", [*scripts(data), data / "weddings.csv"])


def summaries(data: Path) -> Iterator[Row]:
    chosen = pl.read_csv(data / "trips-human-summaries.csv", infer_schema=False)
    with loaded(data / "trips" / "photos.csv") as database, TemporaryDirectory() as folder:
        database.build()
        for (album,), choices in chosen.sort("album_id").group_by("album_id", maintain_order=True):
            choices.write_csv(truth := Path(folder) / "chosen.csv")
            for score in database.evaluate("summaries", truth=truth).rows(named=True):
                yield album, score["method"], "share", score["value"]
            picked = database.summarize(album=album, photos=10)["photo_id"].implode()
            yield album, "stored album", "share", choices["photo_id"].is_in(picked).mean()


TABLES: dict[str, Callable[[Path], Iterator[Row]]] = {
    table.__name__: table for table in (events, chance, order, captions, summaries)
}


def main() -> None:
    logging.disable(logging.WARNING)
    data = Path(os.environ["STORYLINE_DATA"])
    for name in sys.argv[1:] or TABLES:
        rows = [(*keys, float(value)) for *keys, value in TABLES[name](data)]
        scores = pl.DataFrame(rows, schema=["data", "method", "metric", "value"], orient="row")
        table = scores.pivot("data", index=["method", "metric"])
        if of_scripts := [each.stem for each in scripts(data) if each.stem in table]:
            table = table.with_columns(scripts=pl.mean_horizontal(of_scripts))
        print_frame(table.with_columns(pl.selectors.float().round(3)))


if __name__ == "__main__":
    main()
