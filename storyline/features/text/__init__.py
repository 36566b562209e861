"""Turns titles, descriptions and tags into captions and content words."""
