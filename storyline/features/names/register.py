"""The names given so far, which differ in more than case, accents and spaces."""

import unicodedata
from collections.abc import Iterable

_STROKES = str.maketrans("øłđı", "oldi")


class Register:
    def __init__(self, taken: Iterable[str]) -> None:
        self._names: dict[int, str] = {}
        self._taken = {_folded(name) for name in taken}

    def give(self, cluster: int, *choices: str) -> bool:
        """Give a cluster without a name the first choice that is free. Whether that happened."""
        for name in () if self.has(cluster) else choices:
            if _folded(name) not in self._taken:
                self._taken.add(_folded(name))
                self._names[cluster] = name
                return True
        return False

    def has(self, cluster: int) -> bool:
        return cluster in self._names

    def covers(self, clusters: int) -> bool:
        return len(self._names) == clusters

    def __getitem__(self, cluster: int) -> str:
        return self._names[cluster]


def _folded(name: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold())).translate(
        _STROKES
    )
