"""JSON, JSONP, JSON Lines and XML files, all as JSON values."""

import ast
import io
import json
import re
import warnings
from collections.abc import Generator, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import IO, Any, AnyStr
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from storyline.loaders.files.damage import MOST_DEPTH, too_deep
from storyline.loaders.files.entries import Entry, Kind
from storyline.loaders.files.text import encoding_of
from storyline.loaders.notes import Notes
from storyline.loaders.records import Refusal, Rejection

MOST_DOCUMENT_BYTES = 512 << 20
MOST_PRINTED_BYTES = 8 << 20
"""Python's own parser takes a hundred times the text's size."""

_CHUNK = 32 << 10

# Between values: white space, commas, the wrapper of JSONP, comments and code fences.
_PADDING = re.compile(r"(?:[\s,;)\ufeff]|\w+\(|(?:```|//).*)*+")
_ILLEGAL_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
# Numbers stay as written, so that an id keeps every digit.
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, strict=False)


def read_values(entry: Entry, encoding: str | None, notes: Notes) -> Generator[tuple[int, Any]]:
    """Each value in the file with its line. A broken line of JSON Lines comes as a Rejection."""
    if entry.kind is Kind.XML:
        with entry.open() as file:
            content = _bounded(file.read(MOST_DOCUMENT_BYTES))
        yield 1, xml_value(content.decode(encoding_of(entry, content, encoding, notes)))
        return
    with entry.open() as file:
        encoding = encoding or json.detect_encoding(file.peek(4))  # type: ignore[attr-defined]
        with io.TextIOWrapper(file, encoding) as text:
            yield from _json_values(text)


def text_of(value: Any) -> str | None:
    """A field as text, whether it is bare, wrapped in `_content`, a flag or a list of tags."""
    if isinstance(value, str):
        # Half an emoji, cut off by some length limit, cannot be stored.
        return value if value.isascii() else value.encode(errors="ignore").decode()
    if isinstance(value, dict):
        return text_of(value.get("_content"))
    if isinstance(value, list):
        return "\n".join(filter(None, map(text_of, value)))
    return None if value is None else str(int(value) if isinstance(value, bool) else value)


def mapping(value: Any) -> dict[str, Any]:
    """An object that may be absent, empty as `[]`, or the only item of a list."""
    value = value[0] if isinstance(value, list) and value else value
    return value if isinstance(value, dict) else {}


def listing(value: Any) -> list[Any]:
    """A list that may be absent or, with one item, that item."""
    return value if isinstance(value, list) else [value] if value else []


def parse_xml(text: str) -> Element:
    text = _ILLEGAL_IN_XML.sub("", text).lstrip("\ufeff \t\r\n")
    if re.match(r"<(!doctype\s+)?html", text, re.IGNORECASE):
        raise Refusal("unreadable", "It is a web page, such as a server's error page.")
    depth = 0
    try:
        for event, element in iterparse(io.StringIO(text), ("start", "end")):  # noqa: B007
            depth += 1 if event == "start" else -1
            if depth > MOST_DEPTH:
                raise too_deep()
    except DefusedXmlException as error:
        raise Refusal("too_large", "It declares XML entities; the limit is none.") from error
    except ParseError as error:
        raise Refusal("unreadable", f"It is not valid XML: {error}.") from error
    return element


def xml_value(text: str) -> dict[str, Any]:
    return _from_xml(parse_xml(text))


def _from_xml(element: Element) -> dict[str, Any]:
    """The shape that the API's JSON has: attributes and children as keys, text as `_content`."""
    children: dict[str, list[Any]] = {}
    for child in element:
        fields = _from_xml(child)
        # Databases dump each cell as <field name="id">.
        is_cell = child.tag in ("field", "column") and "name" in fields
        children.setdefault(fields.pop("name") if is_cell else _local(child.tag), []).append(fields)
    nested = {tag: each[0] if len(each) == 1 else each for tag, each in children.items()}
    attributes = {_local(name): value for name, value in element.attrib.items()}
    return {**attributes, **nested, "_content": element.text}


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def parse_json(text: str) -> Any:
    """The first value in a piece of JSON or JSONP; None if it has none."""
    with suppress(Refusal):
        return next((value for _, value in _decode(text)), None)
    return None


def parse_printed(text: str) -> Any:
    """The dict, list or bytes that Python has printed; None for any other text."""
    failures = (ValueError, SyntaxError, TypeError, RecursionError, MemoryError)
    with suppress(*failures), warnings.catch_warnings(action="ignore"):
        return ast.literal_eval(text) if len(text) <= MOST_PRINTED_BYTES else None
    return None


def _json_values(text: IO[str]) -> Iterator[tuple[int, Any]]:
    lines = map(_bounded, iter(lambda: text.readline(MOST_DOCUMENT_BYTES), ""))
    start = list(islice(lines, 3))
    if len(start) < 2 or not any(map(_is_whole_object, start[:2])):
        yield from _decode("".join(start) + _rest(text))
        return
    for number, line in enumerate(chain(start, lines), 1):
        try:
            yield from [(number, value) for _, value in _decode(line)]
        except Refusal as refusal:
            detail = refusal.detail.replace("at line 1, ", "at ")
            yield number, Rejection(refusal.reason, detail, place=number)


def _rest(text: IO[str]) -> str:
    # Asking for the limit at once would reserve that much memory for every small file.
    chunks = islice(iter(lambda: text.read(_CHUNK), ""), MOST_DOCUMENT_BYTES // _CHUNK)
    return _bounded("".join(chunks))


def _is_whole_object(line: str) -> bool:
    return bool(re.match(r"(\w+\()?\{", line) and re.search(r"\}\)?;?$", line[-50:].rstrip()))


def _decode(text: str) -> Iterator[tuple[int, Any]]:
    line, end = 1, 0
    while (start := _PADDING.match(text, end).end()) < len(text):  # type: ignore[union-attr]
        line += text.count("\n", end, start)
        try:
            value, end = _DECODER.raw_decode(text, start)
        except RecursionError as error:
            raise too_deep() from error
        except json.JSONDecodeError as error:
            if re.match(r"[\[{\s]+u?'", text[start : start + 99]) and (
                value := parse_printed(text[start:])
            ):
                yield line, _DECODER.decode(json.dumps(value, default=str, skipkeys=True))
                return
            cause = f"{error.msg.removesuffix(' at')} at line {error.lineno}, column {error.colno}"
            raise Refusal("unreadable", f"It is not valid JSON: {cause}.") from error
        yield line, value
        line += text.count("\n", start, end)


def _bounded[AnyStr: (bytes, str)](text: AnyStr) -> AnyStr:
    if len(text) >= MOST_DOCUMENT_BYTES:
        detail = f"It is a document over the limit of {MOST_DOCUMENT_BYTES >> 20} MB."
        raise Refusal("too_large", detail, "Split it, or save it with one record a line.")
    return text
