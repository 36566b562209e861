"""The user's filters, as the parameters of stage_matches.sql."""

import re
from collections.abc import Sequence
from datetime import date, datetime, timedelta
from typing import Any

from storyline.database.connection import Database
from storyline.errors import StorylineError
from storyline.loaders.options import LoadOptions

# Thai, kana and Han run on without spaces, so a word may start and end anywhere in them.
_UNSPACED = re.compile("[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]")
_BOUNDARY = r"[^\pL\pN]|[\x{0e00}-\x{0e7f}\x{3040}-\x{30ff}\x{3400}-\x{9fff}]"


def filter_parameters(database: Database, options: LoadOptions) -> dict[str, Any]:
    """None for each filter that is not in use."""
    parameters: dict[str, Any] = {
        "match": _pattern(database, "--match", options.match),
        "exclude": _pattern(database, "--exclude", options.exclude),
        **dict(zip(("west", "south", "east", "north"), _box(options.bbox), strict=True)),
        "since": _period("--since", options.since)[0],
        "before": _period("--until", options.until)[1],
    }
    if options.since and options.until and parameters["since"] >= parameters["before"]:
        raise StorylineError("--since is after --until.")
    if options.whole_streams and not options.has_filters:
        raise StorylineError("--whole-streams needs a filter, such as --match or --bbox.")
    return parameters


def _pattern(database: Database, option: str, phrases: Sequence[str]) -> str | None:
    if not phrases:
        return None
    alternatives = []
    for phrase in phrases:
        [(folded,)] = database.execute("SELECT _internal.fold_text($phrase)", phrase=phrase)
        if not (words := folded.split()):
            raise StorylineError(f"{option} needs a word.")
        # Flickr's lists write the tag "new york" as newyork.
        body = "[ _-]*".join(map(re.escape, words))
        start = "" if _UNSPACED.match(words[0]) else f"(?:^|{_BOUNDARY})"
        end = "" if _UNSPACED.match(words[-1][-1]) else f"(?:$|{_BOUNDARY})"
        alternatives.append(start + body + end)
    return "|".join(alternatives)


def _box(given: str | Sequence[float] | None) -> Sequence[float | None]:
    if given is None:
        return [None] * 4
    try:
        west, south, east, north = map(float, given.split(",") if isinstance(given, str) else given)
        if -90 <= south <= north <= 90 and abs(west) <= 180 and abs(east) <= 180:
            return west, south, east, north
    except ValueError:
        pass
    raise StorylineError(
        f"--bbox takes WEST,SOUTH,EAST,NORTH in degrees, such as -3.3,55.9,-3.1,56, not {given!r}."
    )


def _period(option: str, given: str | date | None) -> tuple[datetime | None, datetime | None]:
    """The start of a year, month, day or second, and the start of the next."""
    if given is None:
        return None, None
    text = str(given).strip()
    try:
        if found := re.fullmatch(r"(\d{4})(?:-(\d\d?))?", text):
            year, month = int(found[1]), int(found[2] or 12)
            return datetime(year, int(found[2] or 1), 1), datetime(
                year + month // 12, month % 12 + 1, 1
            )
        start = datetime.fromisoformat(text).replace(tzinfo=None)
        return start, start + (timedelta(seconds=1) if ":" in text else timedelta(days=1))
    except (ValueError, OverflowError) as error:
        raise StorylineError(
            f"{option} takes a date such as 2012, 2012-05 or 2012-05-31, not {text!r}."
        ) from error
