"""What Flickr's own formats have in common."""

import re
from typing import Any
from urllib.parse import unquote

from storyline.loaders.files.documents import text_of

NSID = re.compile(r"\d+@N\d\d")


def user_in_url(url: Any) -> str | None:
    """The NSID or alias in the address of a photo page or a profile."""
    found = re.search(r"flickr\.com/(?:photos|people)/([^/?#]+)", text_of(url) or "")
    return unquote(found[1]) if found else None


def first_text(record: dict[str, Any], *keys: str) -> str | None:
    """The first of these fields that has a value."""
    for key in keys:
        if key in record and (text := text_of(record[key])):
            return text
    return None
