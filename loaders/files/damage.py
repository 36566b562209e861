"""The ways in which reading a file fails, as refusals of that file."""

import lzma
import tarfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from zipfile import BadZipFile

from storyline.loaders.records import Refusal

MOST_DEPTH = 200


@contextmanager
def refusing_damage() -> Iterator[None]:
    try:
        yield
    except (
        BadZipFile,
        NotImplementedError,
        EOFError,
        zlib.error,
        lzma.LZMAError,
        tarfile.TarError,
    ) as error:
        raise Refusal(
            "unreadable", "The archive is damaged or cut short.", "Download it again."
        ) from error
    except UnicodeError as error:
        raise wrong_encoding() from error
    except RecursionError as error:
        raise too_deep() from error
    except OSError as error:
        raise Refusal("unreadable", f"It cannot be read: {error.strerror or error}.") from error


def wrong_encoding() -> Refusal:
    return Refusal(
        "unreadable",
        "Its text is not in one known encoding.",
        "Save it as UTF-8, or name the encoding, as in --encoding cp1252.",
    )


def too_deep() -> Refusal:
    return Refusal("too_large", f"It is nested deeper than the limit of {MOST_DEPTH} levels.")
