"""Exports: a filtered copy of the public relations is staged, and every format reads that."""
