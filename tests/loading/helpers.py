from pathlib import Path

import polars as pl
from PIL import ExifTags, Image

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


def jpeg(path, shade=0, *, taken=None, tags=(), gps=()):
    exif = Image.Exif()
    exif.update(tags)
    exif.get_ifd(ExifTags.IFD.GPSInfo).update(gps)
    if taken:
        exif.get_ifd(ExifTags.IFD.Exif)[ExifTags.Base.DateTimeOriginal] = f"{taken:%Y:%m:%d %T}"
    path.parent.mkdir(exist_ok=True)
    Image.new("L", (8, 8), 20 * shade).save(path, "jpeg", exif=exif)
    return path


def photos(ids, **columns):
    """A photo table with one row per letter of `ids`."""
    usual = {"photo_id": list(ids), "user_id": "u", "taken_at": "2020-05-02 10:00:00"}
    return pl.DataFrame(usual | columns)
