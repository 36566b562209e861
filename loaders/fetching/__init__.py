"""Downloads the pictures that a dump only names by URL."""
