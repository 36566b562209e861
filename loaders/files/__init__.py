"""Finds the files of a source, inside folders and archives, and tells what each one is."""
