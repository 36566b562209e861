"""The quality of events, order and summaries on the public data under STORYLINE_DATA.

python -m benchmarks.albums_quality
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl
from sklearn.metrics import adjusted_rand_score

from storyline import connect
from storyline.api import Storyline
from storyline.cli.output import print_frame

Row = tuple[str, str, str, float]

EVENT_SETTINGS = {
    "paper": {"preset": "paper"},
    "k-means and ILP": {"preset": None, "event_method": "kmeans"},
    "storyline": {"event_method": None},
}


@contextmanager
def loaded(source: Path) -> Iterator[Storyline]:
    with TemporaryDirectory() as folder, connect(Path(folder) / "quality.duckdb") as database:
        database.load(source, topic=source.stem)
        yield database


def agreement(database: Storyline, source: Path) -> Iterator[Row]:
    """Of `photo_events` with people's labels, which no build reads."""
    truth = pl.read_csv(source, infer_schema=False)
    for method, settings in EVENT_SETTINGS.items():
        database.build(settings=settings)
        both = database.sql("FROM photo_events").join(truth, on="photo_id")
        yield source.stem, method, "ari", adjusted_rand_score(both["human_label"], both["event_id"])


def order(database: Storyline) -> list[Row]:
    return database.evaluate("order").select("topic", "method", "metric", "value").rows()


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


def show(rows: list[Row], *, with_mean: bool = True) -> None:
    scores = pl.DataFrame(rows, schema=["data", "method", "metric", "value"], orient="row")
    table = scores.pivot("data", index=["method", "metric"])
    if with_mean:
        table = table.with_columns(mean=pl.mean_horizontal(pl.selectors.float()))
    print_frame(table.with_columns(pl.selectors.float().round(3)))


def main() -> None:
    data, rows = Path(os.environ["STORYLINE_DATA"]), []
    for source in sorted((data / "scripts").glob("*.csv")):
        with loaded(source) as database:
            rows += [*agreement(database, source), *order(database)]
    show(rows)
    with loaded(data / "cooking.csv") as database:
        show(order(database), with_mean=False)
    show(list(summaries(data)))


if __name__ == "__main__":
    main()
