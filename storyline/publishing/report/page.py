"""Renders the page, with its styles, scripts and data inside it."""

import gzip
import json
from base64 import b64encode
from importlib.resources import files
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from storyline.publishing.drawing import wording
from storyline.publishing.drawing.story import Story
from storyline.publishing.report.basemap import Basemap
from storyline.publishing.report.contents import contents


def page(story: Story, basemap: Basemap) -> str:
    environment = Environment(
        loader=PackageLoader("storyline.publishing.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "number": "{:,}".format,
        "packed": _packed,
        "counted": wording.counted,
        "clock": wording.clock,
        "duration": wording.duration,
        "shortened": wording.shortened,
        "plural": wording.plural,
    }
    template = environment.get_template("report.html")
    return template.render(contents(story), basemap=basemap, asset=_asset)


def _packed(data: Any) -> str:
    """JSON in gzip and Base64: every half hour's flows repeat much of the one before."""
    text = json.dumps(data, separators=(",", ":"), allow_nan=False)
    return b64encode(gzip.compress(text.encode(), compresslevel=6, mtime=0)).decode()


def _asset(name: str, package: str = "storyline.publishing.report") -> Markup:
    text = files(package).joinpath(name).read_text(encoding="utf-8")
    # A browser's developer tools would ask for the source map.
    return Markup(text.partition("//# sourceMappingURL")[0])
