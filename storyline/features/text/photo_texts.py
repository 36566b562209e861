"""A photo's caption: its title and its description's first sentence, where they say something."""

import html
from collections.abc import Callable, Sequence

import polars as pl

from storyline.features.text.words import content_words
from storyline.pipeline.topic import Topic

BATCH = 200_000
LONGEST_PART = 300

_MARKUP = r"(?i)</?[a-z][^>]*>|\b(?:https?://|www\.)\S+|[\w.+-]+@[\w-]+\.[\w.]+"
_FIRST_SENTENCE = r"^(.*?(?:\S{3}[.!?](?:\s|$)|[。！？\n])|.*)"
_CAMERA_PREFIX = r"(?:img|dsc|mg|pict|dji|gopr|pxl|mvi|mvimg|vid|sam|cimg|imag|apc|wp)[a-z]?"
_EXTENSION = r"\.(?:jpe?g|png|tiff?|heic|nef|cr2|dng)\b"
_FILE_NAME = rf"(?i)(?:(?-u:\b)|_){_CAMERA_PREFIX}[ _-]?\d[a-z0-9_~-]*|{_EXTENSION}"
# Cameras let their owners choose the prefix, as in ABC_6086. NYC_2019 is a place and a year.
_NUMBERED_SHOT = r"(?-u:\b)[A-Z]{3}_(?:[03-9]\d|1[0-7]|2[1-9])\d\d(?-u:\b)"
_SERIAL = r"(?i)(?-u:\b)(?:[a-z]{0,4}|burst)[0-9][a-z0-9]*"
_BOILERPLATE = (
    r"(?i)(?:©|\(c\)|\b(?:copyright|all rights reserved|processed with|created with"
    r"|uploaded (?:with|by|via|from)|sent from my|posted (?:by|via)|via (?:instagram|500px)"
    r"|(?:photo|taken|shot) (?:by|with)\b)).*"
)
_MACHINE_TAG = r"(?m)^.*[:=].*$"

# A text made of these alone is what a camera or an uploader wrote.
_EMPTY_WORDS = """
    untitled unbenannt titre titolo título unknown default none null nan undefined title caption
    description image img picture pic photo foto photograph dsc mg jpg jpeg edit copy crop scan file
    original screenshot hdr pano panorama raw digital camera olympus sony samsung canon nikon kodak
    konica minolta sanyo fujifilm fuji panasonic lumix pentax leica gopro dcim media eos iphone
    ipad geotagged geotag instagram instagramapp iphoneography squareformat flickr flickriosapp
    lightroom dxo vsco mm 无标题 未命名 标题 命名 相片 照片 图片
""".split()  # noqa: SIM905


def fill(topic: Topic) -> None:
    topic.rows("drop_outdated_texts")
    for batch in topic.frame("unanalysed_texts").iter_slices(BATCH):
        analysed = analyse(batch, topic.settings.languages)
        topic.append("photo_texts", batch.select("photo_id", "digest").hstack(analysed))


def analyse(photos: pl.DataFrame, languages: Sequence[str]) -> pl.DataFrame:
    """The `caption`, `terms` and `tag_terms` of rows with `title`, `description` and `tags`."""
    title = _once_each(photos["title"], _without_markup, languages)
    sentence = _once_each(photos["description"], _first_sentence, languages)
    tags = _once_each(
        photos["tags"], lambda text: text.str.replace_all(_MACHINE_TAG, ""), languages
    )
    adds_words = sentence["terms"].list.set_difference(title["terms"]).list.len() > 0
    parts = pl.DataFrame({"title": title["text"], "sentence": sentence["text"], "adds": adds_words})
    caption = (
        pl.when(pl.col("adds") & pl.col("title").is_not_null())
        .then(pl.col("title").str.strip_chars_end(".") + ". " + pl.col("sentence"))
        .otherwise(pl.coalesce("title", "sentence"))
    )
    return parts.select(
        caption=caption,
        terms=title["terms"].list.concat(sentence["terms"]).list.unique(maintain_order=True),
        tag_terms=tags["terms"].list.set_difference(pl.Series([_EMPTY_WORDS])).list.sort(),
    )


def _once_each(
    texts: pl.Series, clean: Callable[[pl.Series], pl.Series], languages: Sequence[str]
) -> pl.DataFrame:
    """Each text cleaned, or NULL if it says nothing, and its terms."""
    distinct = texts.drop_nulls().unique()
    cleaned = clean(distinct).str.replace_all(f"{_NUMBERED_SHOT}|{_FILE_NAME}", " ")
    spelled = cleaned.str.replace_all("_", " ", literal=True).str.replace_all(_SERIAL, " ")
    terms = content_words(spelled, languages)
    analysed = pl.DataFrame({"source": distinct, "text": cleaned, "terms": terms})
    informative = analysed.filter(
        pl.col("terms").list.eval(~pl.element().is_in(_EMPTY_WORDS)).list.any()
    ).with_columns(pl.col("text").str.replace_all(r"\s+", " ").str.strip_chars(" -_,|:;"))
    return (
        texts.to_frame("source")
        .join(informative, on="source", how="left", maintain_order="left")
        .select("text", pl.col("terms").fill_null([]))
    )


def _without_markup(texts: pl.Series) -> pl.Series:
    plain = texts.str.replace_all(r"(?i)<br\s*/?>|</p>", "\n").str.replace_all(_MARKUP, " ")
    escaped = plain.filter(plain.str.contains(r"&#?\w+;")).unique()
    plain = plain.replace(
        escaped, pl.Series([html.unescape(text) for text in escaped], dtype=pl.String)
    )
    return plain.str.replace_all(_BOILERPLATE, "").str.strip_chars().str.head(LONGEST_PART)


def _first_sentence(texts: pl.Series) -> pl.Series:
    return _without_markup(texts).str.extract(_FIRST_SENTENCE)
