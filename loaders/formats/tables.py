"""Tables of photos, friendships and memberships."""

from collections.abc import Iterator, Mapping
from typing import Any

from storyline.loaders.context import Context
from storyline.loaders.files.entries import Entry
from storyline.loaders.formats import yfcc
from storyline.loaders.formats.photo_table import PhotoTable
from storyline.loaders.options import LoadOptions
from storyline.loaders.records import Batch, Item, Link, Membership, Rejection
from storyline.loaders.tables.columns import Columns
from storyline.loaders.tables.layouts import records_in
from storyline.loaders.tables.names import fields_named
from storyline.loaders.tables.nested import flatten, unpacked
from storyline.loaders.tables.table import Table, named_rows

_LAST_TIER_OF_PHOTOS = {"photo_id": 2, "taken_at": 4}
"""Vaguer names, such as `created_at`, stand in tables of friendships too."""


def read(table: Table, entry: Entry | None, name: str, context: Context) -> Iterator[Item]:
    """`entry` is None for a frame."""
    if yfcc.recognises(table):
        yield from yfcc.read(table, name, context)
        return
    table = unpacked(table)
    chosen = context.options.named_columns
    columns = Columns(table, chosen)
    context.found_names.update(chosen[ours] for ours in columns.chosen)
    has_photos = any(
        not rank.is_loose and rank.tier <= tier
        for field, tier in _LAST_TIER_OF_PHOTOS.items()
        for rank in columns.named(field).values()
    )
    if columns.named("user_a") and columns.named("user_b"):
        yield from _plain(table, Link, columns.assign(Link._fields, Link._fields[:2]))
    elif not has_photos and columns.named("user_b"):
        fields = columns.assign(("user_b", "user_id", "weight"), ("user_id", "user_b"))
        fields["user_a"] = fields.pop("user_id")
        yield from _plain(table, Link, fields)
    elif not has_photos and columns.named("group_id"):
        fields = columns.assign(Membership._fields, Membership._fields[:2])
        yield from _plain(table, Membership, fields)
    else:
        yield from PhotoTable(table, entry, name, columns, context).read()
    context.notes.columns(name, table.header, columns.found)


def has_records(document: dict[str, Any], options: LoadOptions) -> bool:
    """Whether an object is a table's row, with a photo's id, time and owner, or holds rows."""
    if next(records_in(document), None) is not document:
        return True
    fields = {*options.named_columns, *["user_id"] * bool(options.user)}
    for name in flatten(document):
        fields.update(field for field, rank in fields_named(name).items() if not rank.is_loose)
    return "SourceFile" not in document and fields >= {"photo_id", "user_id", "taken_at"}


def _plain(
    table: Table, shape: type[Link | Membership], fields: Mapping[str, int]
) -> Iterator[Item]:
    for rows in named_rows(table, fields, shape._fields[:2]):
        yield rows if isinstance(rows, Rejection) else Batch(shape, rows)
