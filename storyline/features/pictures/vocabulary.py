"""The visual words by which local descriptors are counted.

They are learned from generated pictures and shipped with the package. A picture's features thus
rest on its own bytes alone: on no other photo, and on no order of loading.

`python -m storyline.features.pictures.vocabulary` learns them again. Different words void
every stored vector, so they need a migration that empties the features.
"""

from functools import cache
from pathlib import Path

import cv2
import numpy as np

from storyline.features.pictures.gradients import colour_sift, hog_2x2
from storyline.features.pictures.pixels import SIDE
lazy from storyline.solvers.kmeans import kmeans

LOCAL_DESCRIPTORS = {"sift": colour_sift, "hog": hog_2x2}
WORDS = 200

_FILE = Path(__file__).with_name("visual_words.npz")
_CANVAS = 384


@cache
def visual_words(descriptor: str) -> np.ndarray:
    """One word per row."""
    with np.load(_FILE) as stored:
        return stored[descriptor].astype(np.float32)


def learn(pictures: int = 400, patches: int = 100) -> dict[str, np.ndarray]:
    chance = np.random.default_rng(0)
    drawn = [dead_leaves(chance) for _ in range(pictures)]
    words = {}
    for name, describe in LOCAL_DESCRIPTORS.items():
        grids = (grid.reshape(-1, grid.shape[2]) for grid in map(describe, drawn))
        sample = np.vstack([chance.choice(grid, patches, replace=False) for grid in grids])
        words[name] = kmeans(sample, WORDS)[0].astype(np.float16)
    return words


def dead_leaves(chance: np.random.Generator) -> np.ndarray:
    """Overlapping, textured shapes of all sizes, whose edges are much like those of photos."""
    leaves = _scatter_leaves(chance)
    lightness = chance.normal(chance.uniform(70, 170), chance.uniform(15, 60), (256, 1))
    tints = chance.normal(chance.normal(0, 0.15, 3), chance.uniform(0.02, 0.15), (256, 3))
    roughness = chance.lognormal(chance.normal(-3.3, 0.8), 1, (256, 1)).clip(max=0.3)
    texture = 120 * _noise(chance, 1) + 15 * _noise(chance, 3)
    picture = (lightness * np.exp(tints))[leaves] + roughness[leaves] * texture
    blurred = cv2.GaussianBlur(picture.astype(np.float32), (0, 0), chance.uniform(0.3, 1.3))
    small = cv2.resize(blurred, (SIDE, SIDE), interpolation=cv2.INTER_AREA)
    jpeg = cv2.imencode(".jpg", small.clip(0, 255).astype(np.uint8), (cv2.IMWRITE_JPEG_QUALITY, 85))
    return np.asarray(cv2.imdecode(jpeg[1], cv2.IMREAD_COLOR))


def _scatter_leaves(chance: np.random.Generator) -> np.ndarray:
    """Which leaf is on top at each pixel. Half the pictures have boxes, half ragged ovals."""
    leaves = np.zeros((_CANVAS, _CANVAS), np.uint8)
    count = round(5 * 300 ** chance.random())
    is_built = chance.random() < 0.5
    tilt, stretch = chance.choice([0, 0, chance.uniform(-45, 45)]), chance.normal(0.1, 0.6)
    for size in np.sort(25 ** (chance.random(count) ** 2))[::-1] * 120 / count**0.5:
        aspect, leaf = chance.lognormal(stretch, 0.45), int(chance.integers(256))
        angle = chance.normal(tilt, 2 if is_built else 20)
        box = (chance.uniform(0, _CANVAS, 2).tolist(), (size * aspect, size / aspect), angle)
        if is_built:
            cv2.fillConvexPoly(leaves, cv2.boxPoints(box).astype(np.int32), leaf)
        else:
            cv2.ellipse(leaves, box, leaf, cv2.FILLED)
    raggedness = 0 if is_built else chance.uniform(0, 3)
    places = np.indices(leaves.shape) + raggedness * np.moveaxis(_noise(chance, 2), 2, 0)
    return leaves[tuple(places.round().astype(int).clip(0, _CANVAS - 1))]


def _noise(chance: np.random.Generator, channels: int) -> np.ndarray:
    stretch, decay = chance.lognormal(0.2, 0.8), chance.uniform(0, 0.8)
    total = np.zeros((_CANVAS, _CANVAS, channels), np.float32)
    for rows in (4, 12, 36, 108, 300):
        shape = (rows, int(np.clip(rows / stretch, 2, 400)), channels)
        coarse = chance.standard_normal(shape, np.float32)
        octave = cv2.resize(coarse, total.shape[:2], interpolation=cv2.INTER_CUBIC)
        total += octave.reshape(total.shape) * (rows / 36) ** -decay
    return total


if __name__ == "__main__":
    np.savez_compressed(_FILE, allow_pickle=False, **learn())
