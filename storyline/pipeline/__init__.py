"""The build: which steps there are, in what order, and which of them are stale."""
