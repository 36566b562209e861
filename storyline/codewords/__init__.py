"""Codewords: the nodes of a storyline graph, fitted from whatever describes the photos."""
