"""Removes from a text what a camera, an app or an uploader wrote."""

import polars as pl

from storyline.features.text.markup import without_html

LONGEST_PART = 300

_ADDRESS = r"(?i)\b(?:https?://|www\.)\S+|[\w.+-]+@[\w-]+\.[\w.]+"
_FIRST_SENTENCE = r"^(.*?(?:\S{3}[.!?](?:\s|$)|[。！？\n])|.*)"
_CAMERA_PREFIX = r"(?:img|dsc|mg|pict|dji|gopr|pxl|mvi|mvimg|vid|sam|cimg|imag|apc|wp)[a-z]?"
_EXTENSION = r"\.(?:jpe?g|png|tiff?|heic|nef|cr2|dng)\b"
_FILE_NAME = rf"(?i)(?:(?-u:\b)|_){_CAMERA_PREFIX}[ _-]?\d[a-z0-9_~-]*|{_EXTENSION}"
# Cameras let their owners choose the prefix, as in ABC_6086. NYC_2019 is a place and a year.
_NUMBERED_SHOT = r"(?-u:\b)[A-Z]{3}_(?:[03-9]\d|1[0-7]|2[1-9])\d\d(?-u:\b)"
_BOILERPLATE = (
    r"(?i)(?:©|\(c\)|\b(?:copyright|all rights reserved|processed with|created with"
    r"|uploaded (?:with|by|via|from)|sent from my|posted (?:by|via)|via (?:instagram|500px)"
    r"|(?:photo|taken|shot) (?:by|with)\b)).*"
)
_MACHINE_TAG = r"(?m)^.*[:=].*$"

EMPTY_WORDS = """
    untitled unbenannt titre titolo título unknown default none null nan undefined title caption
    description image img picture pic photo foto photograph dsc mg jpg jpeg edit copy crop scan file
    original screenshot hdr pano panorama raw digital camera olympus sony samsung canon nikon kodak
    konica minolta sanyo fujifilm fuji panasonic lumix pentax leica gopro dcim media eos iphone ios
    ipad geotagged geotag instagram instagramapp iphoneography squareformat flickr flickriosapp
    lightroom dxo vsco mm bst btr bty cof dav mde oznor rhdr sdr
    无标题 未命名 标题 命名 相片 照片 图片
""".split()  # noqa: SIM905
"""A text made of these alone says nothing about its photo."""


def clean_title(texts: pl.Series) -> pl.Series:
    return _without_file_names(_plain(texts))


def first_sentence(texts: pl.Series) -> pl.Series:
    return _without_file_names(_plain(texts).str.extract(_FIRST_SENTENCE))


def clean_tags(lines: pl.Series) -> pl.Series:
    return _without_file_names(lines.str.replace_all(_MACHINE_TAG, ""))


def _plain(texts: pl.Series) -> pl.Series:
    plain = without_html(texts).str.replace_all(_ADDRESS, " ").str.replace_all(_BOILERPLATE, "")
    return plain.str.strip_chars().str.head(LONGEST_PART)


def _without_file_names(texts: pl.Series) -> pl.Series:
    return texts.str.replace_all(f"{_NUMBERED_SHOT}|{_FILE_NAME}", " ")
