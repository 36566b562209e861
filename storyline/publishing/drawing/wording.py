"""Figures and names as a reader wants them."""

import re
import textwrap
from collections.abc import Sequence

from rich.cells import cell_len

_PLURALS = {"person": "people", "category": "categories", "itinerary": "itineraries"}


def plural(noun: str) -> str:
    return _PLURALS.get(noun, f"{noun}s")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun if count == 1 else plural(noun)}"


def listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def titled(topic: str) -> str:
    """A name that came from a file, such as lake-constance, as a heading."""
    is_slug = topic.islower() and re.fullmatch(r"[^\W\d_]+([-_][^\W_]+)*", topic)
    return " ".join(word.capitalize() for word in re.split("[-_]", topic)) if is_slug else topic


def some_of(count: int, total: int, noun: str) -> str:
    return f"{f'{count} of' if count < total else 'the'} {counted(total, noun)}"


def clock(minute: int) -> str:
    return f"{minute // 60:02}:{minute % 60:02}"


def duration(minutes: float) -> str:
    hours, rest = divmod(round(minutes), 60)
    return f"{hours} h {rest} min".removeprefix("0 h ").removesuffix(" 0 min")


def wrapped(text: str, width: int, most_lines: int) -> list[str]:
    """Lines as wide as `width` Latin letters, broken and cut between words where there are any."""
    letters = max(1, width * len(text) // max(1, cell_len(text)))
    lines = textwrap.wrap(text, letters)
    if len(lines) > most_lines:
        lines[most_lines - 1] = lines[most_lines - 1].rstrip(" ,;:-") + "…"
    return lines[:most_lines]


def shortened(text: str, width: int) -> str:
    return "".join(wrapped(text, width, 1))
