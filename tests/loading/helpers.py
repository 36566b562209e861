from pathlib import Path

import polars as pl

from storyline.loaders import LoadOptions, load_sources

SAMPLES = Path(__file__).parent / "samples"


def load(database, *sources, **options):
    """The summary, as counts by outcome or by (outcome, reason)."""
    summary = load_sources(database, sources, LoadOptions(**options))
    return {
        (outcome, reason) if reason else outcome: count
        for outcome, reason, count in summary.iter_rows()
        if count
    }


def records(database, query):
    result = database.connection.execute(query)
    names = [column[0] for column in result.description]
    return [dict(zip(names, row, strict=True)) for row in result.fetchall()]


def column(database, name, table="photos"):
    return [value for (value,) in database.execute(f"SELECT {name} FROM {table} ORDER BY photo_id")]


def contents(database):
    return {
        name: database.execute(f"FROM {table.path} ORDER BY ALL")
        for name, table in database.tables.items()
    }


def photos(ids, **columns):
    """A photo table with one row per letter of `ids`."""
    usual = {"photo_id": list(ids), "user_id": "u", "taken_at": "2020-05-02 10:00:00"}
    return pl.DataFrame(usual | columns)
