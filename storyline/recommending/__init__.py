"""Transition probabilities on the storyline graphs, and the photos that they predict."""
