"""Turns the text of any format into clean, typed values."""
