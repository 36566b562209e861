"""Everything that is computed from one picture's pixels (Kim and Xing, section 2)."""

from dataclasses import dataclass

import cv2
import numpy as np

from storyline.features.pictures.colours import colour_words
from storyline.features.pictures.pixels import decode
from storyline.features.pictures.vocabulary import LOCAL_DESCRIPTORS, WORDS, visual_words

DESCRIPTORS = (*LOCAL_DESCRIPTORS, "tiny")
THUMBNAIL_SIDE = 128

_FINEST = 4
_THUMBNAIL_FORMAT = (cv2.IMWRITE_JPEG_QUALITY, 70, cv2.IMWRITE_JPEG_OPTIMIZE, 1)

# Each worker takes whole pictures, which are too small to share among threads.
cv2.setNumThreads(1)


@dataclass(frozen=True)
class Description:
    vectors: dict[str, np.ndarray]
    colours: str
    thumbnail: bytes
    pixels: np.ndarray | None


def describe(data: bytes, rotation: int = 0, *, keep_pixels: bool = False) -> Description:
    """Raises `UnusableImage` for bytes that are no picture."""
    rgb, aspect = decode(data, rotation)
    tiny = cv2.resize(rgb, (32, 32), interpolation=cv2.INTER_AREA)
    vectors = {name: pyramid(rgb, name) for name in LOCAL_DESCRIPTORS}
    vectors["tiny"] = tiny.ravel() / np.float32(255)
    return Description(
        vectors, colour_words(tiny), _thumbnail(rgb, aspect), rgb if keep_pixels else None
    )


def pyramid(rgb: np.ndarray, descriptor: str) -> np.ndarray:
    """Square roots of the visual words' shares in 1, 2 x 2 and 4 x 4 regions; of unit length.

    Words are counted at full and at half size. The dot product is the Hellinger kernel.
    """
    half = cv2.resize(rgb, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    finest = _count_words(rgb, descriptor) + 2 * _count_words(half, descriptor)
    middle = finest.reshape(2, 2, 2, 2, WORDS).sum(axis=(1, 3))
    counts = np.concatenate([middle.sum(axis=(0, 1)), middle, finest], axis=None)
    return np.sqrt(counts / counts.sum(), dtype=np.float32)


def _count_words(rgb: np.ndarray, descriptor: str) -> np.ndarray:
    grid, words = LOCAL_DESCRIPTORS[descriptor](rgb), visual_words(descriptor)
    closeness = grid.reshape(-1, grid.shape[2]) @ words.T
    closeness -= np.einsum("ij,ij->i", words, words) / 2
    band = np.arange(len(grid)) * _FINEST // len(grid)
    regions = (band[:, None] * _FINEST + band).ravel()
    counts = np.bincount(regions * WORDS + closeness.argmax(axis=1), minlength=_FINEST**2 * WORDS)
    return counts.reshape(_FINEST, _FINEST, WORDS)


def _thumbnail(rgb: np.ndarray, aspect: float) -> bytes:
    size = [max(1, round(THUMBNAIL_SIDE * min(1, share))) for share in (aspect, 1 / aspect)]
    small = cv2.cvtColor(cv2.resize(rgb, size, interpolation=cv2.INTER_AREA), cv2.COLOR_RGB2BGR)
    return cv2.imencode(".jpg", small, _THUMBNAIL_FORMAT)[1].tobytes()
