"""A 16:9 figure with a title and a footnote, on which users' text stays text in any script."""

import logging
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any

from matplotlib import style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager, get_font
from matplotlib.text import Text
from noto_cjk_sans_jp_regular import FONT_PATH

from storyline.publishing.drawing.story import SOLID_USERS, Row, Story
from storyline.publishing.drawing.wording import counted, shortened, wrapped
from storyline.runtime.progress import log

INK, MUTED, ACCENT, STRESS = "#1d2733", "#5f6b7a", "#1f6f8b", "#c9511b"
WASH, LINE = "#eaf3f6", "#9dbfcc"

WIDTH, HEIGHT = 960, 540
"""In points, which are also the units of a slide's canvas, from its top left."""

LEFT, TOP, RIGHT, BOTTOM = 36, 88, 924, 496
"""The room between the titles and the footnote."""

_FAMILIES = ["DejaVu Sans", "Noto Sans CJK JP"]
_UNDATED: dict[str, Any] = {".svg": {"Date": None}, ".pdf": {"CreationDate": None}}


def weight(flow: Row, flows: list[Row]) -> float:
    """From 0 to 1, by its people. Where the evidence is thin, so are all the arrows."""
    return float(flow["users"] / max(SOLID_USERS, flows[0]["users"]))


def colour(flow: Row, flows: list[Row]) -> str:
    """The three strongest flows stand out, unless they tie with the fourth."""
    return STRESS if flow["users"] > flows[:4][-1]["users"] else ACCENT


def colour_key(flows: list[Row]) -> str:
    return "Orange marks the strongest flows. " * (colour(flows[0], flows) == STRESS)


def fit(text: Text, width: float) -> None:
    """Text is wrapped by its number of letters, so wide ones may need a smaller size."""
    if (needed := text.get_window_extent().width) > width:
        text.set_fontsize(float(text.get_fontsize()) * width / needed)


class Slide(Figure):
    """A Matplotlib figure that shows in a notebook without pyplot."""

    def canvas_for(
        self, story: Story, title: str, subtitle: str, rows: list[Row], noun: str, footnote: str
    ) -> Axes:
        """`rows` are what the figure rests on. If all have few people, it says so at the top."""
        canvas = self.add_axes((0, 0, 1, 1), xlim=(0, WIDTH), ylim=(HEIGHT, 0), autoscale_on=False)
        canvas.set_axis_off()
        most = max(row["users"] for row in rows)
        is_thin = most < SOLID_USERS
        title = f"{shortened(story.title, 36)}: {title}"
        fit(canvas.text(LEFT, 42, title, size=21, weight="bold"), RIGHT - LEFT - 210 * is_thin)
        fit(canvas.text(LEFT, 66, subtitle, size=12.5, color=MUTED), RIGHT - LEFT)
        if is_thin:
            caveat = f"The evidence is thin: no {noun}\nhas more than {counted(most, 'person')}."
            box = {"boxstyle": "round,pad=0.5", "fc": "#fff3d6", "lw": 0}
            canvas.text(RIGHT - 5, 31, caveat, size=10.5, ha="right", va="center", bbox=box)
        photos, people = story.status["photos"], story.status["users"]
        source = f"From {counted(photos, 'photo')} by {counted(people, 'person')}."
        lines = "\n".join(wrapped(f"{source} {footnote}", 180, 3))
        fit(canvas.text(LEFT, HEIGHT - 8, lines, size=9, color=MUTED, va="bottom"), RIGHT - LEFT)
        return canvas

    def write(self, file: Path | BytesIO, suffix: str) -> None:
        with _own_style():
            self.savefig(file, format=suffix[1:], dpi=144, metadata=_UNDATED.get(suffix))

    def _repr_png_(self) -> bytes:
        self.write(image := BytesIO(), ".png")
        return image.getvalue()


@contextmanager
def new_slide(names: Iterable[str]) -> Iterator[Slide]:
    """Yield an empty slide with fonts for `names`. Warns of what it shows and no font has."""
    families, lacking = _fonts_for(set("".join(names)))
    with _own_style(), style.context({"font.family": families}):
        slide = Slide(figsize=(WIDTH / 72, HEIGHT / 72), dpi=72)
        yield slide
    shown = "".join(text.get_text() for text in slide.findobj(Text))
    if boxes := sorted(lacking & set(shown)):
        log.warning(
            "No installed font has %s, so the figure shows boxes for them. Install one that has, "
            "and delete Matplotlib's font cache; or change those names with `storyline rename`.",
            " ".join(f"{each} (U+{ord(each):04X})" for each in boxes[:5]) + " …" * (len(boxes) > 5),
        )


@contextmanager
def _own_style() -> Iterator[None]:
    own = {"text.parse_math": False, "text.color": INK, "svg.hashsalt": "storyline"}
    # Matplotlib would complain of each missing character, and of each font that has no bold.
    font_log = logging.getLogger("matplotlib.font_manager")
    level = font_log.level
    font_log.setLevel(logging.ERROR)
    try:
        with style.context(["default", own]), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing from font")
            yield
    finally:
        font_log.setLevel(level)


def _fonts_for(characters: set[str]) -> tuple[list[str], set[str]]:
    """Our fonts, then installed ones that have the other characters; and those still lacking."""
    lacking = {each for each in characters if each.isprintable() and not each.isspace()}
    families = list(_FAMILIES)
    for family, path in _installed().items():
        if not lacking:
            break
        font = get_font(path)
        if found := {each for each in lacking if font.get_char_index(ord(each))}:
            families += [family] * (family not in families)
            lacking -= found
    return families, lacking


@cache
def _installed() -> dict[str, str]:
    """A regular font of each family, ours first."""
    fontManager.addfont(str(FONT_PATH))
    # Matplotlib's last resort has a box for every character.
    regular = {
        font.name: font.fname
        for font in sorted(fontManager.ttflist, key=lambda font: (font.name, font.fname))
        if (font.style, font.weight) == ("normal", 400) and "Last Resort" not in font.name
    }
    return {name: regular[name] for name in _FAMILIES} | regular
