"""Reads dumps. Each format's module yields records of a few shapes to one writer.

files/ finds the files, formats/ and tables/ read them, values/ cleans what they say, and
writing/ stages and merges it, with the rules in sql/loading.
"""

from storyline.loaders.failures import PartialLoad
from storyline.loaders.load import load_sources
from storyline.loaders.options import LoadOptions, Source
from storyline.loaders.plain_table import read_table
from storyline.loaders.unseen import UnseenPhotos, read_unseen

__all__ = [
    "LoadOptions",
    "PartialLoad",
    "Source",
    "UnseenPhotos",
    "load_sources",
    "read_table",
    "read_unseen",
]
