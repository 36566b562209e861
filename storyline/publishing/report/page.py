"""Renders the page, and writes it whole or not at all."""

from importlib.resources import files
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from storyline.publishing.exporting.receipts import writing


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
    with writing(path) as draft:
        draft.write_text(page, encoding="utf-8")


def _asset(name: str, package: str = "storyline.publishing.report") -> Markup:
    return Markup(files(package).joinpath(name).read_text(encoding="utf-8"))
