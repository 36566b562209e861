"""Figures for slides, drawn with Matplotlib."""
