"""Storyline graphs and event structure from photo collections, in one DuckDB file."""

from storyline.api import Storyline, connect
from storyline.errors import StorylineError

__all__ = ["Storyline", "StorylineError", "connect"]
