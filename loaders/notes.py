"""What is counted or listed during a load, and said once at its end."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from storyline.loaders.records import EXTRA, MORE_TAGS
from storyline.runtime.progress import log

MOST_LAYOUTS = 5


class Notes:
    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()
        self._examples: dict[str, str] = {}
        self._names: dict[str, dict[str, None]] = defaultdict(dict)
        self._layouts: dict[tuple[str, str], list[str]] = defaultdict(list)

    def add(self, message: str, example: str | None = None, count: int = 1) -> None:
        """`message` may hold {count} and {example}; the first example stands for all."""
        if count:
            self._counts[message] += count
            self._examples.setdefault(message, repr(str(example)[:100]))

    def name(self, heading: str, name: str) -> None:
        """Add to the list that follows `heading`."""
        self._names[heading][name] = None

    def pass_over(self, name: str) -> None:
        self.name("Passed over", name)

    def columns(self, name: str, header: Sequence[str], fields: Mapping[str, int]) -> None:
        """Which of a table's columns became which field."""
        names = [each.strip() for each in header]
        read = []
        for key, i in sorted(fields.items(), key=lambda each: each[1]):
            field = "tags" if key.startswith(MORE_TAGS) else key.removeprefix(EXTRA)
            read.append(names[i] if names[i] == field else f"{names[i]} as {field}")
        unread = [each for i, each in enumerate(names) if each and i not in fields.values()]
        self._layouts[listed(read, 40), listed(unread, 40)].append(name)

    def say(self, *, is_brief: bool = False) -> None:
        """`is_brief` leaves out the tables that were read whole."""
        for (read, unread), tables in list(self._layouts.items())[:MOST_LAYOUTS]:
            if unread:
                log.warning("%s: read %s. Not read: %s.", listed(tables, 1), read, unread)
            elif not is_brief:
                log.info("%s: read %s.", listed(tables, 1), read)
        if len(self._layouts) > MOST_LAYOUTS:
            more = [name for names in list(self._layouts.values())[MOST_LAYOUTS:] for name in names]
            log.warning("Other columns are in %s. Load one alone to see them.", listed(more))
        for heading, names in self._names.items():
            log.warning("%s: %s.", heading, listed(list(names)))
        for message, count in self._counts.items():
            counted = message.replace("{count}", f"{count:,}")
            log.warning("%s", counted.replace("{example}", self._examples[message]))


def listed(names: Sequence[str], most: int = 10) -> str:
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(map(safe, names[:most])) + more


def safe(name: str) -> str:
    """A name from a file may hold commands to the terminal."""
    return name if name.isprintable() else repr(name)
