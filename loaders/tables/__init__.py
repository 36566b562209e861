"""Rows and columns, however they are saved, and which column means what."""
