from io import BytesIO

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ExifTags, Image

from storyline.demo.pictures import draw
from storyline.features.pictures.descriptors import describe
from storyline.features.pictures.pixels import UnusableImage, decode

JPEG = draw("harbour", 0)
PICTURE = Image.open(BytesIO(JPEG)).convert("RGB")


def saved(image, format, **options):
    file = BytesIO()
    image.save(file, format, **options)
    return file.getvalue()


def difference(data, expected=PICTURE):
    (found, aspect), (wanted, wanted_aspect) = decode(data), decode(saved(expected, "PNG"))
    assert aspect == pytest.approx(wanted_aspect, rel=0.01)
    return abs(found.astype(int) - wanted).mean()


@pytest.mark.parametrize("format", ["JPEG", "PNG", "GIF", "WEBP", "TIFF", "BMP", "AVIF", "HEIF"])
def test_every_format_gives_the_same_picture(format):
    assert difference(saved(PICTURE, format)) < 5


@pytest.mark.parametrize("format", ["JPEG", "TIFF"])
def test_cmyk(format):
    assert difference(saved(PICTURE.convert("CMYK"), format)) < 5


def test_grey_of_8_and_16_bits():
    grey = PICTURE.convert("L")
    deep = Image.fromarray(np.asarray(grey).astype(np.uint16) * 257)
    assert difference(saved(grey, "JPEG"), grey.convert("RGB")) < 3
    assert difference(saved(deep, "PNG"), grey.convert("RGB")) == 0


def test_a_camera_file_of_two_frames():
    assert difference(saved(PICTURE, "MPO", save_all=True, append_images=[PICTURE.rotate(90)])) < 5


@pytest.mark.parametrize("mode", ["RGBA", "LA", "P"])
def test_what_is_transparent_is_white(mode):
    options = {"transparency": 0} if mode == "P" else {}
    assert (decode(saved(Image.new(mode, (9, 9)), "PNG", **options))[0] == 255).all()


@pytest.mark.parametrize("format", ["JPEG", "TIFF", "PNG", "WEBP", "HEIF", "AVIF"])
@pytest.mark.parametrize(("orientation", "degrees"), [(3, 180), (6, 90), (8, 270)])
def test_rotated_pictures_come_upright(format, orientation, degrees):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    data = saved(PICTURE.rotate(degrees, expand=True), format, exif=exif.tobytes())
    assert difference(data) < 6


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP"])
def test_garbled_metadata_does_not_cost_the_picture(format):
    assert difference(saved(PICTURE, format, exif=b"Exif\0\0not a TIFF header")) < 5


@pytest.mark.parametrize("size", [(1, 1), (3000, 2), (2, 3000)])
def test_extreme_shapes(size):
    picture = describe(saved(Image.new("RGB", size, "red"), "PNG"))
    assert all(np.isfinite(vector).all() for vector in picture.vectors.values())
    assert max(Image.open(BytesIO(picture.thumbnail)).size) == 128


def test_a_huge_jpeg_is_read_small_and_a_huge_png_is_refused():
    huge = Image.new("1", (9000, 8000))
    assert decode(saved(huge, "JPEG"))[1] == 9 / 8
    with pytest.raises(UnusableImage, match="too many pixels"):
        decode(saved(huge, "PNG", compress_level=1))


@pytest.mark.parametrize(
    ("data", "reason"),
    [(b"", "not a picture"), (b"<html>404</html>", "not a picture"), (JPEG[:3000], "damaged")],
    ids=["empty", "html", "truncated"],
)
def test_broken_files_say_why(data, reason):
    with pytest.raises(UnusableImage, match=reason):
        decode(data)


@given(st.integers(0, 700), st.binary(min_size=1, max_size=8))
def test_any_damage_gives_a_picture_or_a_reason(place, noise):
    try:
        assert decode(JPEG[:place] + noise + JPEG[place + len(noise) :])[0].shape == (256, 256, 3)
    except UnusableImage as error:
        assert str(error)


def test_thumbnails_keep_the_shape_and_no_metadata():
    exif = Image.Exif()
    exif[ExifTags.Base.Artist] = "secret"
    thumbnail = describe(saved(PICTURE, "JPEG", exif=exif, comment="secret")).thumbnail
    assert Image.open(BytesIO(thumbnail)).size == (128, 96)
    assert b"secret" not in thumbnail
