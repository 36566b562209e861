"""What a picture's own EXIF, XMP and IPTC say, and an XMP sidecar."""

import re
import warnings
from contextlib import suppress
from fractions import Fraction
from math import isfinite
from typing import IO, Any

from PIL import ExifTags, Image, ImageFile, IptcImagePlugin
from pillow_heif import register_heif_opener

from storyline.loaders.files.documents import parse_xml
from storyline.loaders.records import Photo, Refusal

_FORMATS = ("JPEG", "PNG", "WEBP", "HEIF", "AVIF", "GIF", "TIFF", "BMP")
_FILLER = re.compile(r"[A-Z ]*DIGITAL CAMERA|SONY DSC|DCIM[\\/].*|default", re.IGNORECASE)
_TAG, _GPS = ExifTags.Base, ExifTags.GPS

_Properties = dict[str, list[str]]
_Position = tuple[str, str] | None

register_heif_opener()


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
    # CreateDate and DateTimeDigitized are when the file was made, which may be a scan or an export.
    times = (
        _xmp_time(outer, "DateTimeOriginal", "DateCreated"),
        _exif_time(exif, _TAG.DateTimeOriginal, _TAG.SubsecTimeOriginal, _TAG.OffsetTimeOriginal),
        _xmp_time(inner, "DateTimeOriginal", "DateCreated"),
        _text(iptc.get((2, 60))) and _text(iptc.get((2, 55))) + _text(iptc.get((2, 60))),
        _xmp_time(both, "CreateDate"),
        _exif_time(
            exif, _TAG.DateTimeDigitized, _TAG.SubsecTimeDigitized, _TAG.OffsetTimeDigitized
        ),
    )
    title = both.get("title", [""])[0] or _text(iptc.get((2, 5))) or _windows(exif, _TAG.XPTitle)
    note = _text(exif.get(_TAG.ImageDescription))
    captions = (
        both.get("description", [""])[0] or _text(iptc.get((2, 120))) or note,
        _windows(exif, _TAG.XPComment),
        _windows(exif, _TAG.XPSubject),
    )
    # Windows writes the title into the description too.
    echo = _windows(exif, _TAG.XPTitle)
    keywords = iptc.get((2, 25)) or _windows(exif, _TAG.XPKeywords).split(";")
    keywords = keywords if isinstance(keywords, list) else [keywords]
    lat, lon = _xmp_position(outer) or _exif_position(gps) or _xmp_position(inner) or (None, None)
    return Photo(
        photo_id=None,
        user_id=None,
        taken_at=next((time for time in times if re.match(r"(?!0000)\d{4}", time)), None),
        title=title,
        description=next(
            (c for c in captions if c and c != echo and not _FILLER.fullmatch(c)), None
        ),
        tags="\n".join(both.get("subject") or map(_text, keywords)),
        lat=lat,
        lon=lon,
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


def _xmp(packet: bytes | str) -> _Properties:
    """Each property's values, by its name without the namespace."""
    found: _Properties = {}
    with suppress(Refusal):
        root = parse_xml(_text(packet))
        for description in root.iterfind(".//{*}RDF/{*}Description"):
            for name, value in description.attrib.items():
                found[name.rpartition("}")[2]] = [value]
            for child in description:
                if values := [text.strip() for text in child.itertext() if text.strip()]:
                    found[child.tag.rpartition("}")[2]] = values
    return found


def _xmp_time(properties: _Properties, *names: str) -> str:
    times = [properties[name][0] for name in names if name in properties]
    return next((time for time in times if re.match(r"(?!0000)\d{4}.*\d:\d\d", time)), "")


def _exif_time(exif: dict[int, Any], *tags: int) -> str:
    time, fraction, offset = (_text(exif.get(tag)) for tag in tags)
    fraction = f".{fraction}" if fraction.isdigit() else ""
    return time and time + fraction + (offset if re.fullmatch(r"[+-]\d\d:\d\d", offset) else "")


def _exif_position(gps: dict[int, Any]) -> _Position:
    """The tag before each coordinate holds its hemisphere."""
    angles = [
        (gps.get(tag), _text(gps.get(tag - 1))) for tag in (_GPS.GPSLatitude, _GPS.GPSLongitude)
    ]
    return _position(angles, _text(gps.get(_GPS.GPSStatus)))


def _xmp_position(properties: _Properties) -> _Position:
    """The hemisphere ends the coordinate or, as Apple writes it, has a field of its own."""
    angles = []
    for name in ("GPSLatitude", "GPSLongitude"):
        text = properties.get(name, [""])[0]
        hemisphere = text[-1:] if text[-1:].isalpha() else properties.get(f"{name}Ref", [""])[0]
        angles.append((re.findall(r"-?[\d./]+", text), hemisphere))
    return _position(angles, properties.get("GPSStatus", [""])[0])


def _position(angles: list[tuple[Any, str]], status: str) -> _Position:
    """None for a void fix, which a camera marks with V or fills with zeros."""
    with suppress(TypeError, ValueError, IndexError, ArithmeticError):
        lat, lon = (_signed(parts, hemisphere[:1].upper()) for parts, hemisphere in angles)
        if status != "V" and isfinite(lat + lon) and (lat or lon):
            return str(lat), str(lon)
    return None


def _signed(parts: Any, hemisphere: str) -> float:
    numbers = (Fraction(part) if isinstance(part, str) else part for part in parts)
    size = sum(abs(float(number)) / 60**power for power, number in enumerate(numbers))
    is_negative = hemisphere in ("S", "W") if hemisphere else str(parts[0]).startswith("-")
    return round(-size if is_negative else size, 7)


def _windows(exif: dict[int, Any], tag: int) -> str:
    value = exif.get(tag)
    with suppress(TypeError, ValueError):
        if isinstance(value, bytes | tuple):
            return bytes(value).decode("utf-16-le", errors="ignore").strip("\0 ")
    return ""


def _text(value: Any) -> str:
    """These fields name no encoding: they are UTF-8 where valid, and Latin-1 in older files."""
    if isinstance(value, bytes):
        value = value.decode("latin-1")
    if not isinstance(value, str):
        return ""
    with suppress(UnicodeError):
        value = value.encode("latin-1").decode()
    return value.strip("\0 \t\r\n")
