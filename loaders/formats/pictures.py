"""Plain picture files, described by their own EXIF, XMP and IPTC."""

import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from hashlib import file_digest
from pathlib import PurePosixPath
from typing import IO, Any

from PIL import ExifTags, Image, ImageFile, IptcImagePlugin
from pillow_heif import register_heif_opener

from storyline.loaders.context import Context
from storyline.loaders.files.documents import parse_xml
from storyline.loaders.files.entries import Entry
from storyline.loaders.records import Photo, Record, Refusal

MOST_XMP_BYTES = 4 << 20

_FORMATS = ("JPEG", "PNG", "WEBP", "HEIF", "AVIF", "GIF", "TIFF", "BMP")
_FILLER = re.compile(r"[A-Z ]*DIGITAL CAMERA|SONY DSC|DCIM[\\/].*|default", re.IGNORECASE)
_TAG, _GPS = ExifTags.Base, ExifTags.GPS

register_heif_opener()


def read(entry: Entry, context: Context) -> Iterator[Record]:
    with entry.open() as file:
        photo = read_metadata(file, _sidecar(entry, context))
        file.seek(0)
        digest = file_digest(file, "sha256").hexdigest()[:20]  # type: ignore[call-overload]
    path, member = context.media.claim(entry.place)
    yield photo._replace(photo_id=digest, user_id=_owner(entry, context), path=path, member=member)


def read_metadata(file: IO[bytes], sidecar: bytes = b"") -> Photo:
    """Everything but the id and the owner."""
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(file, formats=_FORMATS) as image:
            exif, gps, iptc = _embedded(image)
            xmp = image.info.get("xmp") or b""
    except Image.DecompressionBombError as error:
        most = 2 * (Image.MAX_IMAGE_PIXELS or 0)
        raise Refusal("too_large", f"It has more than the limit of {most:,} pixels.") from error
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        raise Refusal("unreadable", "The picture cannot be decoded.") from error

    outer, inner = _xmp(sidecar), _xmp(xmp)
    both = inner | outer
    times = (
        _xmp_time(outer),
        _exif_time(exif, _TAG.DateTimeOriginal, _TAG.SubsecTimeOriginal, _TAG.OffsetTimeOriginal),
        _xmp_time(inner),
        _text(iptc.get((2, 60))) and _text(iptc.get((2, 55))) + _text(iptc.get((2, 60))),
        _exif_time(
            exif, _TAG.DateTimeDigitized, _TAG.SubsecTimeDigitized, _TAG.OffsetTimeDigitized
        ),
    )
    note = _text(exif.get(_TAG.ImageDescription))
    caption = both.get("description", [""])[0] or _text(iptc.get((2, 120))) or note
    keywords = iptc.get((2, 25), [])
    keywords = keywords if isinstance(keywords, list) else [keywords]
    return Photo(
        photo_id=None,
        user_id=None,
        taken_at=next((time for time in times if re.match(r"(?!0000)\d{4}", time)), None),
        title=both.get("title", [""])[0] or _text(iptc.get((2, 5))),
        description=None if _FILLER.fullmatch(caption) else caption,
        tags="\n".join(both.get("subject") or map(_text, keywords)),
        lat=_xmp_degrees(outer, "GPSLatitude")
        or _degrees(gps, _GPS.GPSLatitude)
        or _xmp_degrees(inner, "GPSLatitude"),
        lon=_xmp_degrees(outer, "GPSLongitude")
        or _degrees(gps, _GPS.GPSLongitude)
        or _xmp_degrees(inner, "GPSLongitude"),
    )


def _embedded(image: ImageFile.ImageFile) -> tuple[dict[int, Any], dict[int, Any], dict[Any, Any]]:
    """The EXIF, GPS and IPTC fields. Damage to one block does not cost the photo."""
    exif, gps, iptc = {}, {}, {}
    with suppress(Exception):
        tags = image.getexif()
        exif = {**tags, **tags.get_ifd(ExifTags.IFD.Exif)}
        gps = tags.get_ifd(ExifTags.IFD.GPSInfo)
    with suppress(Exception):
        iptc = IptcImagePlugin.getiptcinfo(image) or {}
    return exif, gps, iptc


def _owner(entry: Entry, context: Context) -> str:
    folders = entry.parts[:-1] or [PurePosixPath(entry.root).name]
    if context.options.user_folders and len(folders) > 1:
        return folders[1]
    return context.options.user or re.sub(r"\.(zip|tar|tgz|tar\.\w+)$", "", folders[0])


def _sidecar(entry: Entry, context: Context) -> bytes:
    for stem in (entry.file_name, entry.file_name.rpartition(".")[0]):
        for suffix in (".xmp", ".XMP"):
            if place := context.media.beside(entry, stem + suffix):
                with context.media.open(place) as file:
                    return file.read(MOST_XMP_BYTES)
    return b""


def _xmp(packet: bytes | str) -> dict[str, list[str]]:
    """Each property's values, by its name without the namespace."""
    found: dict[str, list[str]] = {}
    with suppress(Refusal):
        root = parse_xml(_text(packet))
        for description in root.iterfind(".//{*}RDF/{*}Description"):
            for name, value in description.attrib.items():
                found[name.rpartition("}")[2]] = [value]
            for child in description:
                if values := [text.strip() for text in child.itertext() if text.strip()]:
                    found[child.tag.rpartition("}")[2]] = values
    return found


def _xmp_time(properties: dict[str, list[str]]) -> str:
    names = ("DateTimeOriginal", "DateCreated", "CreateDate")
    times = [properties[name][0] for name in names if name in properties]
    return next((time for time in times if re.match(r"(?!0000)\d{4}.*\d:\d\d", time)), "")


def _exif_time(exif: dict[int, Any], *tags: int) -> str:
    time, fraction, offset = (_text(exif.get(tag)) for tag in tags)
    fraction = f".{fraction}" if fraction.isdigit() else ""
    return time and time + fraction + (offset if re.fullmatch(r"[+-]\d\d:\d\d", offset) else "")


def _degrees(gps: dict[int, Any], tag: int) -> str | None:
    """The tag before each coordinate holds its hemisphere."""
    with suppress(KeyError, TypeError, ValueError, ZeroDivisionError):
        return _signed(gps[tag], _text(gps.get(tag - 1)))
    return None


def _xmp_degrees(properties: dict[str, list[str]], name: str) -> str | None:
    with suppress(KeyError, ValueError):
        text = properties[name][0]
        return _signed(text.rstrip("NSEW").split(","), text[-1:])
    return None


def _signed(parts: Any, hemisphere: str) -> str:
    degrees = sum(float(part) / 60**power for power, part in enumerate(parts))
    return str(round(-degrees if hemisphere in ("S", "W") else degrees, 7))


def _text(value: Any) -> str:
    """These fields name no encoding: they are UTF-8 where valid, and Latin-1 in older files."""
    if isinstance(value, bytes):
        value = value.decode("latin-1")
    if not isinstance(value, str):
        return ""
    with suppress(UnicodeError):
        value = value.encode("latin-1").decode()
    return value.strip("\0 \t\r\n")
