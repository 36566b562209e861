"""Loads clean photo, friendship and membership tables."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import polars as pl

from storyline.database.connection import Database
from storyline.database.topics import chosen_settings, mark_changed, store_settings, topic_names
from storyline.loaders.options import LoadOptions, Source
from storyline.pipeline.topic import Topic

FIELDS = "photo_id user_id taken_at title description tags lat lon album_id topic image_path"


def load_sources(
    database: Database, sources: Sequence[Source], options: LoadOptions
) -> pl.DataFrame:
    with database.transaction(keep=not options.dry_run):
        added = sum(_load(database, source, options) for source in sources)
    return pl.DataFrame({"outcome": ["added"], "reason": [""], "count": [added]})


def read_unseen(topic: Topic, sources: Sequence[Source], options: LoadOptions) -> None:
    for source in sources:
        _load(topic.database, source, replace(options, topic=topic.name))
    topic.drop_intermediates()


def read_table(path: Source, columns: Sequence[str]) -> pl.DataFrame:
    return _read(path).select(columns)


def _read(source: Source) -> pl.DataFrame:
    if isinstance(source, pl.DataFrame):
        lists = pl.selectors.list()
        return source.with_columns(lists.list.join(",")).cast(pl.String)
    if Path(source).suffix == ".parquet":
        return _read(pl.read_parquet(Path(source)))
    return pl.read_csv(Path(source), infer_schema=False)


def _add(database: Database, table: str, frame: pl.DataFrame) -> None:
    names = ", ".join(frame.columns)
    path = database.tables[table].path
    with database.registered(new_rows=frame.drop_nulls()):
        database.execute(
            f"INSERT INTO {path} BY NAME (FROM new_rows EXCEPT SELECT {names} FROM {path})"
        )
    mark_changed(database, [table])


def _load(database: Database, source: Source, options: LoadOptions) -> int:
    frame = _read(source).rename({theirs: ours for ours, theirs in options.columns.items()})
    path = Path("frame" if isinstance(source, pl.DataFrame) else source).absolute()
    if "user_a" in frame.columns:
        weight = pl.col("weight").cast(pl.Float64) if "weight" in frame.columns else pl.lit(1.0)
        _add(database, "user_links", frame.select("user_a", "user_b", weight=weight))
        return len(frame)
    if "group_id" in frame.columns:
        _add(database, "memberships", frame.select("user_id", "group_id"))
        return len(frame)
    known = topic_names(database)
    frame = frame.with_columns(
        pl.lit(None, pl.String).alias(name) for name in FIELDS.split() if name not in frame.columns
    ).with_columns(
        topic=pl.coalesce(
            pl.lit(options.topic, pl.String),
            "topic",
            pl.lit(known[0] if len(known) == 1 else path.stem),
        ),
        photo_id=pl.col("photo_id").fill_null(pl.format("row {}", pl.row_index() + 2)),
        user_id=pl.coalesce("user_id", pl.lit(options.user, pl.String), "album_id", pl.lit("?")),
    )
    extras = set(options.keep)
    topics = frame["topic"].unique().to_list()
    for topic in topics:
        chosen = chosen_settings(database, topic)
        chosen |= {"codeword_column": options.codeword} if options.codeword else {}
        store_settings(database, topic, chosen)
        extras |= {chosen.get("codeword_column")} & set(frame.columns)
    with database.registered(batch=frame):
        [(added,)] = database.rows("add_table_photos")
    mark_changed(database, ["photos"], topics)
    _add(database, "photo_topics", frame.select("topic", "photo_id"))
    for name in extras:
        _add(database, "photo_extras", frame.select("photo_id", name=pl.lit(name), value=name))
    _add(database, "source_album_photos", frame.select("album_id", "photo_id"))
    _add(database, "source_albums", frame.select("album_id"))
    folder = f"{path.parent}/"
    _add(database, "photo_files", frame.select("photo_id", path=folder + pl.col("image_path")))
    return added
