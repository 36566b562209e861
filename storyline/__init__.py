"""Storyline graphs and event structure from photo collections, in one DuckDB file."""

from storyline.api import Storyline, connect
from storyline.errors import StorylineError
from storyline.runtime.compiling import allow_temporary_cache

allow_temporary_cache()

__all__ = ["Storyline", "StorylineError", "connect"]
