"""How much an export, a report or a plot hides of the people behind it."""

from dataclasses import dataclass

from storyline.errors import StorylineError

FEWEST_SHARERS = 3
"""A name, caption or place that fewer people share may be one person's own."""


@dataclass(frozen=True)
class Sharing:
    pseudonymize: bool = False
    min_users: int = 1

    def __post_init__(self) -> None:
        if self.min_users < 1:
            raise StorylineError("--min-users must be 1 or more.")

    @property
    def is_private(self) -> bool:
        return self.pseudonymize or self.min_users > 1

    @property
    def crowd(self) -> int:
        """How many people must share a name, a caption or an exact position for it to be shown."""
        return max(self.min_users, FEWEST_SHARERS if self.pseudonymize else 1)
