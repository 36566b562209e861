"""The structure of the storyline graphs, for the crowd and for particular audiences."""
