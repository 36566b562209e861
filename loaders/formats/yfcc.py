"""YFCC100M, as tab-separated text of 23 or 25 columns or as a table with the same names."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

import polars as pl

from storyline.loaders.context import Context
from storyline.loaders.files.entries import Entry
from storyline.loaders.formats.flickr import NSID
from storyline.loaders.records import EXTRA, Batch, Item, Photo, Rejection
from storyline.loaders.tables.delimited import Delimited
from storyline.loaders.tables.dialect import Dialect
from storyline.loaders.tables.names import plain_name
from storyline.loaders.tables.table import Table
from storyline.loaders.values.text import mend

COLUMNS = re.split(
    " ",
    "photoid uid unickname datetaken dateuploaded capturedevice title description usertags "
    "machinetags longitude latitude accuracy pageurl downloadurl licensename licenseurl serverid "
    "farmid secret secretoriginal ext marker",
)
_LONG_COLUMNS = ["line", COLUMNS[0], "hash", *COLUMNS[1:]]
_FIELDS = {
    "photo_id": "photoid",
    "user_id": "uid",
    "taken_at": "datetaken",
    "uploaded_at": "dateuploaded",
    "title": "title",
    "description": "description",
    "tags": "usertags",
    "machine_tags": "machinetags",
    "lat": "latitude",
    "lon": "longitude",
    "accuracy": "accuracy",
    "image_url": "downloadurl",
    "license": "licensename",
    "media": "marker",
}
_ENCODED = ("title", "description", "usertags", "capturedevice", "unickname")


def as_table(entry: Entry, sample: str) -> Table | None:
    """The file as a table, if its first lines are YFCC's. It has no header and no quoting."""
    for line in sample.split("\n", 10)[:10]:
        cells = line.split("\t")
        if cells[0] in ("photoid", "line"):
            return None
        for header in (COLUMNS, _LONG_COLUMNS):
            if len(cells) == len(header) and NSID.fullmatch(cells[header.index("uid")]):
                if not (cells[0].isdigit() and cells[-1].strip() in ("0", "1")):
                    continue
                layout = Delimited(entry, "utf-8", Dialect("\t", quote=None), len(header))
                return Table(header, layout.read, [])
    return None


def recognises(table: Table) -> bool:
    return set(_FIELDS.values()) <= set(map(plain_name, table.header))


def read(table: Table, name: str, context: Context) -> Iterator[Item]:
    index = {plain_name(name): number for number, name in enumerate(table.header)}
    extras = {each: plain_name(each) for each in context.extra_names if plain_name(each) in index}
    context.found_names.update(extras)
    fields = _FIELDS | {EXTRA + name: column for name, column in extras.items()}
    wanted = {column: index[column] for column in fields.values()}
    context.notes.columns(name, table.header, {field: index[c] for field, c in fields.items()})
    for rows in table.read(sorted(wanted.values()), len(table.header)):
        if isinstance(rows, Rejection):
            yield rows
            continue
        rows = rows.rename({str(number): column for column, number in wanted.items()})
        # Commas part the tags before decoding: an encoded one is part of its tag.
        tags = pl.concat_str("usertags", "machinetags", separator=",", ignore_nulls=True)
        rows = rows.filter(pl.any_horizontal(pl.col("photoid", "uid").is_not_null())).with_columns(
            usertags=tags.str.replace_all(",", "\n", literal=True),
            marker=pl.when(pl.col("marker") == "1").then(pl.lit("video")),
        )
        rows = rows.with_columns(
            _decode(rows[name], context) for name in _ENCODED if name in wanted
        )
        photos = rows.select("place", **fields, privacy=pl.lit("public"))
        yield Batch(Photo, photos.drop("machine_tags"))


def _decode(values: pl.Series, context: Context) -> pl.Series:
    def percent_decoded(encoded: pl.Series) -> pl.Series:
        with context.database.registered(encoded_texts=encoded.to_frame("encoded").to_arrow()):
            decoded = context.database.frame("url_decoded").to_series()
        # Text that was cut in the middle of a character is not valid UTF-8.
        rows = decoded.is_null().arg_true()
        cut = [unquote(text, errors="ignore") for text in encoded.gather(rows)]
        return decoded.scatter(rows, cut) if cut else decoded

    values = values.str.replace_all("+", " ", literal=True)
    return mend(values, values.str.contains("%", literal=True), percent_decoded)
