"""Warnings that are counted during a load and said once at its end."""

from collections import Counter

from storyline.runtime.progress import log


class Notes:
    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()
        self._examples: dict[str, str] = {}

    def add(self, message: str, example: str | None = None, count: int = 1) -> None:
        """`message` may hold {count} and {example}; the first example stands for all."""
        if count:
            self._counts[message] += count
            self._examples.setdefault(message, repr(str(example)[:100]))

    def say(self) -> None:
        for message, count in self._counts.items():
            counted = message.replace("{count}", f"{count:,}")
            log.warning("%s", counted.replace("{example}", self._examples[message]))
