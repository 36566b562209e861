"""Reads dumps. Each format's module yields batches of a few shapes to one writer."""

from storyline.loaders.load import load_sources, read_table, read_unseen
from storyline.loaders.options import LoadOptions, Source

__all__ = ["LoadOptions", "Source", "load_sources", "read_table", "read_unseen"]
