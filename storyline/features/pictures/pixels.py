"""Turns the bytes of a picture into small, upright RGB pixels."""

import warnings
from io import BytesIO

import numpy as np
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError
from pillow_heif import register_heif_opener

from storyline.features.pictures.files import UnusableImage

SIDE = 256
MOST_PIXELS = 64_000_000
"""Of the decoded picture. A JPEG is decoded at down to an eighth of its width and height."""

FORMATS = ("JPEG", "PNG", "GIF", "WEBP", "TIFF", "BMP", "AVIF", "HEIF")

_ORIENTATION = ExifTags.Base.Orientation
_SIDEWAYS = (5, 6, 7, 8)
_ROTATED = {90: 6, 180: 3, 270: 8}

register_heif_opener()
# Pillow warns of large pictures and odd metadata. The first are limited here, the second unused.
warnings.filterwarnings("ignore", module=r"PIL\.")


def decode(data: bytes, rotation: int = 0) -> tuple[np.ndarray, float]:
    """The whole picture squeezed to `SIDE` x `SIDE`, and its width over its height.

    `rotation` is Flickr's, in degrees clockwise. It counts unless the file has an orientation.
    """
    try:
        with Image.open(BytesIO(data), formats=FORMATS) as image:
            image.draft("RGB", (SIDE, SIDE))
            if image.width * image.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            bilinear = Image.Resampling.BILINEAR
            small = _on_white(_reducible(image).resize((SIDE, SIDE), bilinear, reducing_gap=2))
            # Only the orientation is kept: Pillow fails to rewrite some cameras' other tags.
            small.info = {}
            small.getexif()[_ORIENTATION] = orientation = _orientation(image, rotation)
            width, height = image.size[::-1] if orientation in _SIDEWAYS else image.size
            return np.asarray(ImageOps.exif_transpose(small)), width / height
    except UnidentifiedImageError as error:
        raise UnusableImage(f"not a picture in a known format ({', '.join(FORMATS)})") from error
    except Image.DecompressionBombError as error:
        raise UnusableImage("too many pixels to decode safely") from error
    except MemoryError:
        raise
    except Exception as error:  # Each of Pillow's decoders fails in its own way.
        raise UnusableImage(f"damaged: {error}") from error


def _orientation(image: Image.Image, rotation: int) -> int:
    try:
        own = image.getexif().get(_ORIENTATION, 1)
    except SyntaxError:  # Pillow's error for garbled EXIF, which leaves the pixels whole.
        own = 1
    # The HEIF decoder turns the pixels itself, and notes the orientation that it has applied.
    is_turned = own in range(2, 9) or image.info.get("original_orientation") not in (None, 1)
    return own if is_turned else _ROTATED.get(rotation, 1)


def _reducible(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I;16"):
        # Pillow's own conversion clips at 255, which leaves a white picture.
        return Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    mode = "RGBA" if image.has_transparency_data else "RGB"
    return image if image.mode == mode else image.convert(mode)


def _on_white(image: Image.Image) -> Image.Image:
    if image.mode == "RGBA":
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image)
    return image.convert("RGB")
