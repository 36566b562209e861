"""Which of a table's columns holds which field: names propose, and values confirm or veto."""

import re
import shlex
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache

from storyline.loaders.records import Refusal
from storyline.loaders.tables.fits import angles_in, are_nsids, are_numbers, are_unique, fits, share
from storyline.loaders.tables.names import Rank, fields_named, plain_name, shared_prefix
from storyline.loaders.tables.table import Table, header_score

MOST_ADVICE = 3

_NEEDED = ("photo_id", "user_id", "taken_at", "privacy", "is_public", "is_private")


def find_column(header: Sequence[str], name: str) -> int | None:
    """The column that the user means: by its exact name, or else whatever its case and spacing."""
    exact = [index for index, each in enumerate(header) if each.strip() == name]
    plain = [index for index, each in enumerate(header) if plain_name(each) == plain_name(name)]
    found = exact or (plain if plain_name(name) else [])
    if len(found) > 1:
        detail = f"Two of its columns are named {name!r}."
        raise Refusal("unknown_columns", detail, "Rename one of them.")
    return found[0] if found else None


class Columns:
    """A table's columns, read with the user's choices (our name to theirs; empty for none)."""

    def __init__(self, table: Table, chosen: Mapping[str, str]) -> None:
        self.header = table.header
        self.values = cache(table.values)
        self.chosen = {
            ours: index
            for ours, theirs in chosen.items()
            if (index := find_column(self.header, theirs)) is not None
        }
        self.unused = {ours for ours, theirs in chosen.items() if not theirs}
        self.found: dict[str, int] = {}
        self._unmet = {o: t for o, t in chosen.items() if t and o not in self.chosen}
        prefix = shared_prefix(self.header)
        # In exiftool's tables, which start with the file, the tags are the Subject.
        is_exiftool = self.header[:1] == ["SourceFile"]
        self._ranks = [
            fields_named("XMP:Subject" if is_exiftool and name == "Subject" else name, prefix)
            for name in self.header
        ]

    @property
    def free(self) -> list[int]:
        taken = {*self.chosen.values(), *self.found.values()}
        return [index for index in range(len(self.header)) if index not in taken]

    def named(self, field: str) -> dict[int, Rank]:
        """The columns whose names suggest a field."""
        if field in self.chosen or field in self.unused:
            return {self.chosen[field]: Rank(False, 0, -1)} if field in self.chosen else {}
        return {i: self._ranks[i][field] for i in self.free if field in self._ranks[i]}

    def is_certain(self, field: str, index: int) -> bool:
        return self.chosen.get(field) == index or self._ranks[index][field].is_certain

    def take(self, field: str, among: Mapping[int, Rank] | None = None) -> int | None:
        """Give a field the likeliest column whose values fit. Refuses one that is in doubt."""
        ranks = self.named(field) if among is None else among
        for rank in sorted(set(ranks.values())):
            tied = [index for index in ranks if ranks[index] == rank]
            if not rank.is_certain:
                tied = [index for index in tied if fits(field, self.values(index))]
            if len(tied) > 1:
                tied = self._likeliest(field, tied)
            if len(tied) == 1:
                self.found[field] = tied[0]
                return tied[0]
            if tied and not (field in _NEEDED or rank.is_certain):
                break
            if tied:
                names = " or ".join(repr(self.header[index]) for index in tied)
                raise self.refusal(
                    f"{field} could be {names}.", f"Add {self.option(field, tied[0])}"
                )
        return None

    def take_by_values(
        self, field: str, test: Callable[[list[str]], bool], may_be: Callable[[str], bool] = bool
    ) -> int | None:
        """Give a field that no name stands for the only column whose filled values pass."""
        if field not in {*self.found, *self.unused, *self._unmet}:
            named = (index for index in self.free if may_be(self.header[index]))
            filled = {index: list(filter(None, self.values(index))) for index in named}
            able = [index for index, cells in filled.items() if cells and test(cells)]
            if len(able) == 1:
                self.found[field] = able[0]
        return self.found.get(field)

    def assign(self, fields: Sequence[str], required: Collection[str]) -> dict[str, int]:
        for field in fields:
            self.take(field)
        self.require(required)
        return self.found

    def require(self, fields: Collection[str]) -> None:
        if missing := [field for field in fields if field not in self.found]:
            unmet = "".join(
                f" No column is named {self._unmet[f]!r}." for f in missing if f in self._unmet
            )
            detail = f"It has no column for {' or '.join(missing)}.{unmet}"
            if not any(self.header):
                raise Refusal("unrecognised", "It holds no table with named columns.")
            if any(re.fullmatch(r"[\d/:.-]{8,10}[ T]\d.*|\d+@N\d\d", cell) for cell in self.header):
                raise self.refusal("It has no header.", "Add a first row that names the columns.")
            raise self.refusal(detail, " ".join(map(self._advice, missing)))

    def option(self, field: str, index: int) -> str:
        return f"--column {shlex.quote(f'{field}={self.header[index].strip()}')}"

    def refusal(self, detail: str, remedy: str) -> Refusal:
        is_ours = header_score(self.header, ())[0] or self.chosen
        reason = "unknown_columns" if is_ours else "unrecognised"
        return Refusal(reason, detail, f"{describe(self.header)} {remedy}")

    def _likeliest(self, field: str, tied: list[int]) -> list[int]:
        """Of columns with equally good names, those that the values speak for."""
        tied = [index for index in tied if any(self.values(index))] or tied[:1]
        tied = list({tuple(self.values(index)): index for index in reversed(tied)}.values())[::-1]
        if field == "user_id":
            return [index for index in tied if are_nsids(self.values(index))] or tied
        if field == "photo_id":
            return [index for index in tied if are_unique(self.values(index))] or tied
        if field in ("lat", "lon"):
            # exiftool gives an angle once as it is stored, and once with its hemisphere.
            angles = {index: angles_in(self.values(index)) for index in tied}
            if len({tuple(each.abs().round(4).fill_nan(None)) for each in angles.values()}) == 1:
                return [max(tied, key=lambda index: (angles[index] < 0).sum())]
        return tied

    def _advice(self, field: str) -> str:
        """Only columns with which the load would go through, and make sense."""
        able = [index for index in self.free if self._could_be(field, index)]
        if field == "user_id":
            # People take more than one photo each.
            able = [index for index in able if not are_unique(self.values(index))] or able
        able.sort(key=lambda index: not are_nsids(self.values(index)))
        options = " or ".join(self.option(field, index) for index in able[:MOST_ADVICE])
        if field == "user_id":
            alone = "If all are one person's, add --user NAME."
            return f"If a column names the owner, add {options} {alone}" if able else alone
        if able:
            return f"Add {options}"
        if field == "taken_at":
            return (
                "None holds the time of taking. To load photos without it, add --column taken_at="
            )
        if field == "photo_id":
            return "To have ids made from the rows, add --column photo_id="
        return f"None looks like {field}. Add such a column."

    def _could_be(self, field: str, index: int) -> bool:
        values = self.values(index)
        if not (self.header[index].strip() and any(values) and fits(field, values)):
            return False
        is_time = not are_numbers(values) and fits("taken_at", values)
        if field == "taken_at":
            # Any long number passes for Unix time.
            return is_time or any(word in self.header[index].lower() for word in ("time", "date"))
        is_id = "id" in self.header[index].lower() or not are_numbers(values)
        if field == "photo_id":
            return is_id and not is_time and are_unique(values) and share(r"\S{1,64}", values) == 1
        return is_id and not is_time and share(r"[^\n/;|]{1,64}", values) == 1


def describe(header: Sequence[str]) -> str:
    names = [repr(name.strip()[:40])[1:-1] for name in header if name.strip()]
    return f"Its columns are: {', '.join(names[:40])}{', ...' * (len(names) > 40)}."
