"""Bytes to text."""

import codecs

import chardet

from storyline.loaders.files.entries import Entry
from storyline.loaders.notes import Notes

SAMPLE_BYTES = 4 << 20

# With more candidates, the Western text that most dumps hold is often taken for a neighbour's.
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "cp1252", "cp1251", "gb18030", "cp932")


def encoding_of(entry: Entry, sample: bytes, chosen: str | None, notes: Notes) -> str:
    """The encoding that the user chose, or the one that the start of the file is in."""
    if chosen:
        return codecs.lookup(chosen).name
    detected = chardet.detect(sample, max_bytes=SAMPLE_BYTES, include_encodings=_ENCODINGS)
    name = codecs.lookup(detected["encoding"] or "ascii").name.replace("ascii", "utf-8")
    if not name.startswith("utf"):
        notes.add(f"Read {{example}} as {name}. If letters look wrong, use --encoding.", entry.name)
    return name
