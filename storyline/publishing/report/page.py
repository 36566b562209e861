"""Renders the page, and writes it whole or not at all."""

from importlib.resources import files
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from storyline.errors import StorylineError
from storyline.publishing.exporting.seals import is_sealed_markup, seal_markup
from storyline.runtime.destination import replacing

MOST_BYTES = 20_000_000


def check_destination(path: Path) -> None:
    """Refuse to overwrite anything but what storyline wrote and nobody has edited."""
    if path.is_dir():
        raise StorylineError(f"{path} is a folder. Name a file, such as {path / 'report.html'}.")
    if path.exists() and not (0 < path.stat().st_size < 2 * MOST_BYTES and is_sealed_markup(path)):
        raise StorylineError(f"{path} is not a storyline report, or was edited. Name another file.")


def write_page(path: Path, contents: dict[str, Any]) -> None:
    environment = Environment(
        loader=PackageLoader("storyline.publishing.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    environment.filters["number"] = "{:,}".format
    page = environment.get_template("report.html").render(contents, asset=_asset)
    with replacing(path) as draft:
        draft.write_text(page, encoding="utf-8")
        seal_markup(draft)


def _asset(name: str, package: str = "storyline.publishing.report") -> Markup:
    return Markup(files(package).joinpath(name).read_text(encoding="utf-8"))
