"""A digest of our own source, and a memory of what has been worked out from it."""

import atexit
import json
import os
from collections.abc import Callable
from contextlib import suppress
from functools import cache, wraps
from hashlib import sha256
from pathlib import Path
from typing import Any

PACKAGE = Path(__file__).parent.parent

_MEMORY = PACKAGE / "__pycache__" / "analysis.json"


@cache
def source_digest() -> str:
    """Of all our code, as it is written. While it stays the same, no fingerprint can change."""
    paths = [
        f"{folder}/{name}"
        for folder, _, names in os.walk(PACKAGE, followlinks=True)
        for name in names
        if name.endswith((".py", ".sql"))
    ]
    return sha256(b"".join(Path(path).read_bytes() for path in sorted(paths))).hexdigest()


def remembered(analyse: Callable[[str], Any]) -> Callable[[str], Any]:
    """Keep its JSON results beside the bytecode: parsing the source takes most of a second."""

    @wraps(analyse)
    def recall(text: str) -> Any:
        key = sha256(f"{analyse.__qualname__} {text}".encode()).hexdigest()[:24]
        if key not in _memory():
            _memory()[key] = analyse(text)
        return _memory()[key]

    return recall


@cache
def _memory() -> dict[str, Any]:
    memory = {}
    with suppress(OSError, ValueError, KeyError):
        memory = json.loads(_MEMORY.read_bytes())[source_digest()]
    atexit.register(_save, source_digest(), memory, len(memory))
    return memory


def _save(digest: str, memory: dict[str, Any], known: int) -> None:
    if len(memory) > known:
        with suppress(OSError):
            _MEMORY.parent.mkdir(exist_ok=True)
            draft = _MEMORY.with_suffix(f".{os.getpid()}")
            draft.write_text(json.dumps({digest: memory}), encoding="utf-8")
            draft.replace(_MEMORY)
