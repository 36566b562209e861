"""Expected failures."""

from collections.abc import Iterable
from difflib import get_close_matches


class StorylineError(Exception):
    """A failure that the user can mend. Its message names the cause and the remedy."""


def unknown(kind: str, given: str, known: Iterable[str]) -> StorylineError:
    """The error for a name that does not exist, with the nearest ones that do."""
    names = sorted(known)
    if not names:
        return StorylineError(f"There is no {kind} {given!r}, nor any other.")
    nearest = get_close_matches(given, names, n=5, cutoff=0.5) or names[:10]
    return StorylineError(f"There is no {kind} {given!r}. Try {', '.join(map(repr, nearest))}.")


def first_paragraph(error: BaseException) -> str:
    """A library's message on one line, without the excerpt or advice that follows it."""
    text = str(error).split("\n\n")[0].removeprefix("Invalid Input Error: ")
    return " ".join(text.splitlines()) or type(error).__name__
