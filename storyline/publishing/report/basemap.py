"""The street map that a reader may switch on: where its tiles come from, and whom to credit."""

import re
from dataclasses import dataclass
from typing import Self

from storyline.errors import StorylineError

DEFAULT_TILES = "https://tile.openstreetmap.org/{z}/{x}/{y}.png"
DEFAULT_CREDIT = "© OpenStreetMap contributors"

# The host goes into the page's security policy, and Leaflet fails on a placeholder that it lacks.
_ADDRESS = re.compile(
    r"(?P<scheme>https?://)(?P<host>(\{s\}\.)?[a-z0-9.-]+(:\d+)?)/([^{}\s]|\{([xyzr]|-y)\})*",
    re.IGNORECASE | re.ASCII,
)


@dataclass(frozen=True)
class Basemap:
    tiles: str
    credit: str
    host: str
    origin: str

    @classmethod
    def at(cls, tiles: str | None, credit: str | None) -> Self:
        tiles = tiles or DEFAULT_TILES
        address = _ADDRESS.fullmatch(tiles)
        if not address or not all(part in tiles for part in ("{z}", "{x}", "y}")):
            raise StorylineError(f"--tiles takes an address like {DEFAULT_TILES}, not {tiles!r}.")
        host = address["host"].removeprefix("{s}.")
        credit = credit or (DEFAULT_CREDIT if tiles == DEFAULT_TILES else f"Map from {host}")
        return cls(tiles, credit, host, address["scheme"] + address["host"].replace("{s}", "*"))
