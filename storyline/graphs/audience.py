"""Whom a graph is weighted for: the crowd, or a user, a month and a place in any combination."""

import calendar
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from storyline.errors import StorylineError
from storyline.runtime.progress import log
lazy from storyline.pipeline.topic import Topic


@dataclass(frozen=True)
class Audience:
    for_user: str | None = None
    month: int | None = None
    near_lat: float | None = None
    near_lon: float | None = None
    graph_id: int = 0
    """Its number among the topic's stored graphs."""

    @property
    def parameters(self) -> dict[str, Any]:
        """What `side_weights` and the queries that read it bind."""
        return asdict(self)


EVERYONE = Audience()


def stored_audiences(topic: Topic) -> list[Audience]:
    return [Audience(*row) for row in topic.rows("stored_graphs")]


def audience_of(
    topic: Topic,
    *,
    for_user: str | None = None,
    month: int | str | None = None,
    near: str | Sequence[float] | None = None,
) -> Audience:
    """The audience that a user's options describe. Says when one of them has no effect."""
    audience = Audience(
        None if for_user is None else str(for_user).strip(),
        None if month is None else _month(month),
        *((None, None) if near is None else _position(near)),
    )
    if audience.for_user is None and near is None:
        return audience
    [(is_known, has_friends, has_positions)] = topic.rows("audience_reach", **audience.parameters)
    if for_user is not None and not is_known:
        raise StorylineError(f"There is no user {for_user!r}. The view `users` lists them.")
    if for_user is not None and not has_friends:
        log.warning("%r has no friends in %r, so all users count alike.", for_user, topic.name)
    if near is not None and not has_positions:
        raise StorylineError(f"No stream of {topic.name!r} has a position. Leave out --near.")
    return audience


def _month(given: int | str) -> int:
    text = str(given).strip().lower()
    for number in range(1, 13):
        names = (calendar.month_name[number].lower(), calendar.month_abbr[number].lower())
        if text.lstrip("0") == str(number) or text in names:
            return number
    raise StorylineError(f"--month takes a number from 1 to 12 or a month's name, not {given!r}.")


def _position(given: str | Sequence[float]) -> tuple[float, float]:
    problem = StorylineError(
        f"--near takes LAT,LON in degrees, such as 55.95,-3.19, not {given!r}."
    )
    try:
        lat, lon = map(float, given.split(",") if isinstance(given, str) else given)
    except TypeError, ValueError:
        raise problem from None
    if not (abs(lat) <= 90 and abs(lon) <= 180):
        raise problem
    return lat, lon
