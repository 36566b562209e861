"""What can be asked for. Light enough for the command line to import."""

from enum import StrEnum


class PlotKind(StrEnum):
    GRAPH = "graph"
    MAP = "map"
    ITINERARIES = "itineraries"
    EVENTS = "events"


PLOT_SUFFIXES = (".png", ".svg", ".pdf")
