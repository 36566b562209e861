"""Lists the files under a path, through folders, archives and compression."""

import bz2
import gzip
import os
import re
import shutil
import tarfile
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from storyline.loaders.files.archives import Allowance, Archives, Compressed
from storyline.loaders.files.damage import MOST_DEPTH, refusing_damage, too_deep
from storyline.loaders.files.entries import (
    HEAD_BYTES,
    INTO_ARCHIVE,
    Entry,
    Kind,
    Opener,
    Place,
    kind_of,
)
from storyline.loaders.records import Refusal

MOST_LAYERS = 4

_CLUTTER = re.compile(r"(^|/)(\.[^./]|~\$|__MACOSX(/|$)|(Thumbs\.db|desktop\.ini)$)", re.IGNORECASE)
# The previews that a NAS or a photo program keeps, its bin, and exiftool's backups.
_COPIES = re.compile(
    r"(^|/)(@eaDir|@__thumb|@Recycle|#recycle|[@#]\w*-?snapshot|\$RECYCLE\.BIN|[^/]*\.lrdata"
    r"|CaptureOne|SYNO(FILE|PHOTO)_[^/]*)(/|$)|\.(\w{3,4}_original|thm)$",
    re.IGNORECASE,
)
# The other files of a data set, by the ends of their names.
_COMPANIONS = {
    Kind.SQLITE: ("-wal", "-journal", "-shm"),
    Kind.GEOPACKAGE: ("-wal", "-journal", "-shm"),
    Kind.SHAPEFILE: (".shx", ".dbf", ".prj", ".cpg", ".qix", ".sbn", ".sbx", ".qmd", ".shp.xml"),
}
_SUFFIXES = {Kind.GEOPACKAGE: ".gpkg", Kind.SHAPEFILE: ".shp"}
_DECOMPRESSORS = {Kind.GZIP: gzip, Kind.BZIP2: bz2}
_NEEDS_OWN_FILE = {Kind.ZIP, Kind.PARQUET}


@dataclass(frozen=True)
class Refused:
    source: int
    route: str
    refusal: Refusal

    @property
    def name(self) -> str:
        return self.route.replace(INTO_ARCHIVE, "!")


@dataclass(frozen=True)
class _Scope:
    source: int
    root: str
    allowance: Allowance | None = None
    layers: int = 0


Found = Iterator[Entry | Refused]


class Walker(ExitStack):
    """Entries stay readable until it is closed. It never opens the paths in `skipped`."""

    def __init__(self, skipped: Collection[str] = ()) -> None:
        super().__init__()
        self.archives = Archives()
        self.callback(self.archives.close)
        self.passed_over: list[str] = []
        self._skipped = skipped
        self._companions: set[Place] = set()
        self._scratch: str | None = None

    def walk(self, source: int, path: Path) -> Found:
        real = path.resolve()
        name = source_name(path)
        if real.is_dir():
            yield from self._folder(_Scope(source, str(real)), real, f"{name}/")
        elif str(real) in self._skipped:
            yield Refused(source, name, Refusal("unrecognised", "It is the database itself."))
        elif not path.is_file():
            # A pipe can be read only once.
            copy = self._copy(lambda: path.open("rb"))
            yield from self._file(_Scope(source, str(Path(copy.path).parent)), name, copy)
        else:
            yield from self._file(_Scope(source, str(real.parent)), name, Place(str(real)))

    def is_companion(self, found: Entry | Refused) -> bool:
        """Whether it is read as a part of another file, such as a shapefile's .dbf."""
        return isinstance(found, Entry) and found.place in self._companions

    def is_temporary(self, place: Place) -> bool:
        return self._scratch is not None and place.path.startswith(self._scratch)

    def _folder(self, scope: _Scope, folder: Path, prefix: str) -> Found:
        try:
            if prefix.count("/") > MOST_DEPTH:
                raise too_deep()
            with refusing_damage():
                children = sorted(os.scandir(folder), key=lambda child: child.name)
        except Refusal as refusal:
            yield Refused(scope.source, prefix, refusal)
            return
        for child in children:
            name = prefix + printable(child.name)
            path = os.path.realpath(child.path) if child.is_symlink() else child.path
            if _CLUTTER.search(child.name) or path in self._skipped:
                continue
            if _COPIES.search(child.name):
                self.passed_over.append(name)
            elif child.is_symlink() and not Path(path).is_relative_to(scope.root):
                detail = "It is a link that leads out of the folder."
                yield Refused(scope.source, name, Refusal("outside_source", detail))
            elif child.is_dir(follow_symlinks=False):
                yield from self._folder(scope, Path(path), f"{name}/")
            elif child.is_file():
                yield from self._file(scope, name, Place(path))

    def _file(self, scope: _Scope, name: str, place: Place) -> Found:
        """Everything in one file, or its refusal: an archive is never taken in part."""
        try:
            with refusing_damage():
                opener = partial(self.archives.open, place)
                found = list(self._contents(scope, name, place, opener, is_packed=False))
        except Refusal as refusal:
            if scope.allowance and refusal.reason == "too_large":
                raise
            found = [Refused(scope.source, name, refusal)]
        yield from found

    def _contents(
        self, scope: _Scope, name: str, place: Place, opener: Opener, *, is_packed: bool
    ) -> Found:
        with opener() as file:
            kind = kind_of(file.read(HEAD_BYTES))
        if kind is Kind.SHAPEFILE and name.lower().endswith(".shx"):
            # The index starts like the shapes themselves.
            kind = Kind.OTHER
        needs_copy = kind in _NEEDS_OWN_FILE and (is_packed or place.member is not None)
        if kind in _COMPANIONS:
            place = self._with_companions(kind, place, opener, is_packed=is_packed)
        elif needs_copy or (is_packed and kind is Kind.IMAGE):
            place = self._copy(opener)
            opener = partial(self.archives.open, place)
        if kind is Kind.ZIP:
            yield from self._zip(*_inside(scope, place), name, place)
        elif kind is Kind.TAR:
            yield from self._tar(*_inside(scope, place), name, opener)
        elif kind in _DECOMPRESSORS:
            inner, allowance = _inside(scope, place)
            unpacked = Compressed(_DECOMPRESSORS[kind], opener, allowance)
            unpacked.refuse_bomb()
            yield from self._contents(inner, name, place, unpacked.open, is_packed=True)
        else:
            yield Entry(scope.source, name, kind, opener, place, scope.root)

    def _zip(self, scope: _Scope, allowance: Allowance, name: str, place: Place) -> Found:
        members = self.archives.zip(place.path).infolist()
        # A member never yields more than its declared size.
        allowance.spend(sum(member.file_size for member in members))
        names = sorted({member.filename for member in members if not member.is_dir()})
        if "xl/workbook.xml" in names:
            opener = partial(self.archives.open, place)
            yield Entry(scope.source, name, Kind.WORKBOOK, opener, place, scope.root)
            return
        for member in names:
            if found := _COPIES.search(member):
                self.passed_over.append(f"{name}!{member[: found.end()]}")
            elif not _CLUTTER.search(member):
                yield from self._file(
                    scope, name + INTO_ARCHIVE + member, Place(place.path, member)
                )

    def _tar(self, scope: _Scope, allowance: Allowance, name: str, opener: Opener) -> Found:
        folder = self._new_folder()
        with opener() as file, tarfile.open(fileobj=file, mode="r|") as archive:
            for member in archive:
                target = (folder / member.name.lstrip("/")).resolve()
                if member.isfile() and target.is_relative_to(folder):
                    allowance.spend(member.size)
                    _write(partial(archive.extractfile, member), target)
        yield from self._folder(replace(scope, root=str(folder)), folder, name + INTO_ARCHIVE)

    def _with_companions(
        self, kind: Kind, place: Place, opener: Opener, *, is_packed: bool
    ) -> Place:
        """Where a library can open it with its other files, and add none to the user's."""
        whole = place.member or place.path
        stem = whole.rpartition(".")[0] if kind is Kind.SHAPEFILE else whole
        companions = {
            end: other
            for end in _COMPANIONS[kind]
            for name in (stem + end.upper(), stem + end)
            if (other := self._sibling(place, name))
        }
        self._companions.update(companions.values())
        # With a -shm file, a program may be writing to it, and only SQLite's locks show it whole.
        is_usable = kind is Kind.SQLITE and (not companions or "-shm" in companions)
        if is_usable and not is_packed and place.member is None:
            return place
        target = self._new_folder() / f"file{_SUFFIXES.get(kind, '')}"
        _write(opener, target)
        for end, other in companions.items():
            name = "file" if kind is Kind.SHAPEFILE else target.name
            _write(partial(self.archives.open, other), target.with_name(name + end))
        return Place(str(target))

    def _sibling(self, place: Place, name: str) -> Place | None:
        if place.member is not None:
            exists = name in self.archives.zip(place.path).NameToInfo
            return Place(place.path, name) if exists else None
        return Place(name) if Path(name).is_file() and not Path(name).is_symlink() else None

    def _copy(self, opener: Opener) -> Place:
        target = self._new_folder() / "file"
        _write(opener, target)
        return Place(str(target))

    def _new_folder(self) -> Path:
        if self._scratch is None:
            folder = TemporaryDirectory(prefix="storyline-", ignore_cleanup_errors=True)
            self._scratch = os.path.realpath(self.enter_context(folder))
        return Path(mkdtemp(dir=self._scratch))


def source_name(path: Path) -> str:
    return printable(Path(os.path.abspath(path)).name)  # noqa: PTH100


def printable(name: str) -> str:
    """A file name as text, whatever its bytes."""
    return name if name.isascii() else os.fsencode(name).decode(errors="replace")


def _inside(scope: _Scope, place: Place) -> tuple[_Scope, Allowance]:
    if scope.layers == MOST_LAYERS:
        detail = f"It nests archives deeper than the limit of {MOST_LAYERS} layers."
        raise Refusal("too_large", detail, "Unpack it first.")
    allowance = scope.allowance or Allowance(Path(place.path).stat().st_size)
    return replace(scope, allowance=allowance, layers=scope.layers + 1), allowance


def _write(opener: Callable, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    with opener() as file, target.open("wb") as copy:
        shutil.copyfileobj(file, copy)
