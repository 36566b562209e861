"""One file of a source, and what its first bytes say it is."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import PurePath
from typing import IO, NamedTuple

HEAD_BYTES = 512
INTO_ARCHIVE = "\0"
"""Parts an archive from its member in a route. It is shown as !, which a name may hold too."""

Opener = Callable[[], IO[bytes]]


class Kind(Enum):
    ZIP = auto()
    GZIP = auto()
    BZIP2 = auto()
    TAR = auto()
    WORKBOOK = auto()
    PARQUET = auto()
    SQLITE = auto()
    GEOPACKAGE = auto()
    SHAPEFILE = auto()
    IMAGE = auto()
    VIDEO = auto()
    XMP = auto()
    XML = auto()
    JSON = auto()
    TEXT = auto()
    EMPTY = auto()
    OTHER = auto()


class Place(NamedTuple):
    """A file on disk, or a member of a zip archive there."""

    path: str
    member: str | None = None


@dataclass(frozen=True, slots=True)
class Entry:
    source: int
    """Which of the load's sources it belongs to."""

    route: str
    """From the source's own name down, through folders and archives."""

    kind: Kind
    open: Opener
    place: Place
    root: str
    """Nothing that the file names is opened unless it lies under this folder."""

    @property
    def name(self) -> str:
        return self.route.replace(INTO_ARCHIVE, "!")

    @property
    def parts(self) -> list[str]:
        return self.route.replace(INTO_ARCHIVE, "/").split("/")

    @property
    def file_name(self) -> str:
        return self.parts[-1]

    @property
    def folder(self) -> str:
        return self.name.removesuffix(self.file_name)

    @property
    def folder_name(self) -> str:
        """Of the folder or archive that was loaded; for a single file, of the one that it is in."""
        name = self.parts[0] if len(self.parts) > 1 else PurePath(self.root).name
        return re.sub(r"\.(zip|tar|tgz|tar\.\w+)$", "", name)


# A byte-order mark and white space, and the zero bytes of UTF-16.
_LEAD = rb"[\xef\xbb\xbf\xff\xfe\s\x00]*"
_SIGNATURES = {
    Kind.ZIP: rb"PK(\x03\x04|\x05\x06)",
    Kind.GZIP: rb"\x1f\x8b",
    Kind.BZIP2: rb"BZh[1-9]",
    Kind.TAR: rb".{257}ustar(\x0000|  \x00)",
    Kind.PARQUET: rb"PAR1",
    Kind.GEOPACKAGE: rb"SQLite format 3\x00.{52}GP(KG|1\d)",
    Kind.SHAPEFILE: rb"\x00\x00\x27\x0a.{24}\xe8\x03",
    Kind.SQLITE: rb"SQLite format 3\x00",
    Kind.IMAGE: rb"\xff\xd8\xff|\x89PNG|GIF8[79]a|RIFF....WEBP|II\*\x00|MM\x00\*|BM.{4}\x00{4}"
    rb"|....ftyp(hei[cxms]|hev[cx]|m[is]f1|avi[fs])",
    Kind.VIDEO: rb"\x00...(ftyp(?!crx)|moov|mdat|wide)|RIFF....AVI |\x1aE\xdf\xa3|\x00\x00\x01\xba"
    rb"|0&\xb2u",
    Kind.XMP: _LEAD + rb"(<\?xml[^>]*>\s*)?<(\?xpacket|x:xmpmeta)",
    Kind.XML: _LEAD + rb"<",
    Kind.JSON: _LEAD + rb"((```|//)[^\n]*\s*)*(\{|\[[\s\x00]*[\[{\]]|\w+\(\s*\{)",
    Kind.EMPTY: _LEAD + rb"\Z",
    Kind.OTHER: rb"%PDF|\xd0\xcf\x11\xe0|7z\xbc\xaf|Rar!|\xfd7zXZ|\x28\xb5\x2f\xfd|.*\x00{4}",
}
_SIGNATURE = re.compile(
    b"|".join(b"(?P<%s>%s)" % (kind.name.encode(), text) for kind, text in _SIGNATURES.items()),
    re.DOTALL,
)


def kind_of(head: bytes) -> Kind:
    found = _SIGNATURE.match(head)
    kind = Kind[found.lastgroup] if found and found.lastgroup else Kind.TEXT
    return Kind.TEXT if kind is Kind.EMPTY and len(head) == HEAD_BYTES else kind
