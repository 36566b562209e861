"""Which of a table's columns holds which field."""

import re
import shlex
from collections.abc import Collection, Iterable, Mapping, Sequence

from storyline.loaders.records import Refusal
from storyline.loaders.tables.table import header_score, plain_name

# Besides its own name, a field goes by these. Earlier groups are tried first, and two columns
# of one group cannot be told apart.
_OTHER_NAMES = {
    "photo_id": "photoid | id imageid flickrid",
    "user_id": "userid owner ownerid ownernsid nsid | uid user photographer",
    "taken_at": "takenat datetaken | taken datetimeoriginal | timestamp datetime | date | time",
    "time_granularity": "datetakengranularity takengranularity",
    "time_unknown": "datetakenunknown takenunknown",
    "utc_offset": "",
    "uploaded_at": "dateupload dateuploaded | dateposted posted uploaded",
    "updated_at": "lastupdate",
    "title": "phototitle | caption",
    "description": "",
    "tags": "usertags | keywords",
    "machine_tags": "",
    "lat": "latitude",
    "lon": "longitude | lng | long",
    "accuracy": "",
    "license": "licence | licensename",
    "privacy": "visibility",
    "is_public": "public",
    "is_private": "private",
    "is_friend": "",
    "is_family": "",
    "media": "",
    "image_url": "urlz | urlc | urlm | urll | urln | urls | urlo | downloadurl photourl | url",
    "image_path": "",
    "album_id": "photosetid setid | album",
    "topic": "",
    "user_a": "user1",
    "user_b": "user2 | friendid contactid",
    "weight": "",
    "group_id": "groupnsid",
    "group_name": "",
}
_GROUPS = {
    field: [[plain_name(field), *groups[0]], *groups[1:]]
    if plain_name(field) in groups[0]
    else [[plain_name(field)], *groups]
    for field, text in _OTHER_NAMES.items()
    if (groups := [group.split() for group in text.split("|")])
}

FIELDS = tuple(_OTHER_NAMES)
LINK_FIELDS = ("user_a", "user_b", "weight")
MEMBERSHIP_FIELDS = ("user_id", "group_id", "group_name")
PHOTO_FIELDS = FIELDS[: FIELDS.index("user_a")]
KNOWN_NAMES = frozenset(name for groups in _GROUPS.values() for group in groups for name in group)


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
    """A table's header, read with the user's choices (our name to theirs; empty for none)."""

    def __init__(self, header: Sequence[str], chosen: Mapping[str, str]) -> None:
        self.header = header
        self.chosen = {
            ours: index
            for ours, theirs in chosen.items()
            if (index := find_column(header, theirs)) is not None
        }
        self._unused = {ours for ours, theirs in chosen.items() if not theirs}
        self._unmet = {o: t for o, t in chosen.items() if t and o not in self.chosen}
        self._free = {
            index: plain_name(name)
            for index, name in enumerate(header)
            if index not in self.chosen.values()
        }

    def candidates(self, field: str) -> list[int]:
        if field in self.chosen or field in self._unused:
            return [self.chosen[field]] if field in self.chosen else []
        exact = [
            i for i in self._free if re.sub(r"\W+", "_", self.header[i].strip().lower()) == field
        ]
        groups = (
            [i for i, name in self._free.items() if name in names] for names in _GROUPS[field]
        )
        return exact or next(filter(None, groups), [])

    def assign(self, fields: Sequence[str], required: Collection[str]) -> dict[str, int]:
        """Each field's column. Refuses the table if one is missing or in doubt."""
        found = {field: indexes for field in fields if (indexes := self.candidates(field))}
        missing = [field for field in required if field not in found]
        doubtful = [field for field, indexes in found.items() if len(indexes) > 1]
        if missing:
            # A doubtful column is likely the missing one, as when `userid` holds photo ids.
            guesses = [self.header[found[field][0]] for field in doubtful] + ["NAME"] * len(missing)
            unmet = "".join(
                f" No column is named {self._unmet[f]!r}." for f in missing if f in self._unmet
            )
            raise self._refusal(
                f"It has no column for {' or '.join(missing)}.{unmet}",
                zip(missing, guesses, strict=False),
            )
        if doubtful:
            names = [self.header[index] for index in found[doubtful[0]]]
            detail = f"{doubtful[0]} could be {' or '.join(map(repr, names))}."
            raise self._refusal(detail, [(doubtful[0], names[0])])
        return {field: indexes[0] for field, indexes in found.items()}

    def _refusal(self, detail: str, remedy: Iterable[tuple[str, str]]) -> Refusal:
        options = " ".join(f"--column {shlex.quote(f'{o}={t.strip()}')}" for o, t in remedy)
        is_ours = header_score(self.header, KNOWN_NAMES)[0] or self.chosen
        reason = "unknown_columns" if is_ours else "unrecognised"
        return Refusal(reason, detail, f"{describe(self.header)} Add {options}")


def describe(header: Sequence[str]) -> str:
    names = [repr(name.strip()[:40])[1:-1] for name in header if name.strip()]
    return f"Its columns are: {', '.join(names[:40])}{', ...' * (len(names) > 40)}."
