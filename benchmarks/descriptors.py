"""Dense colour SIFT plus HOG at 256 x 256 and a stride of 8, on one core; and a large build."""

from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
import numpy as np
from skimage.feature import hog
from threadpoolctl import threadpool_limits

from benchmarks.measure import Measurement, command, timed
from storyline.demo.generator import generate
from storyline.features.pictures.descriptors import pyramid
from storyline.features.pictures.gradients import CELL, colour_sift, hog_2x2
from storyline.features.pictures.vocabulary import dead_leaves

# OpenCV's cells are 1.5 times a keypoint's size. It is quicker on smaller ones.
EQUAL_SIZE = CELL / 1.5


def opencv_sift(channel: np.ndarray, size: float) -> np.ndarray:
    """Descriptors at the centres of our patches."""
    centres = np.arange(2 * CELL, len(channel) - CELL, CELL).tolist()
    points = [cv2.KeyPoint(x, y, size, 0) for y in centres for x in centres]
    return cv2.SIFT.create().compute(channel, points)[1]


def peer(rgb: np.ndarray, size: float) -> None:
    for channel in cv2.split(cv2.cvtColor(rgb, cv2.COLOR_RGB2HSV)):
        opencv_sift(channel, size)
    hog(cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY), pixels_per_cell=(CELL, CELL), cells_per_block=(2, 2))


def agreement(rgb: np.ndarray) -> float:
    """The mean cosine between our SIFT of the value channel and OpenCV's, as RootSIFT."""
    ours = colour_sift(rgb).reshape(-1, 16, 3, 8)[:, :, 2]
    # OpenCV counts angles the other way round.
    ours = ours[..., -np.arange(8)].reshape(len(ours), -1)
    theirs = np.sqrt(opencv_sift(rgb.max(axis=2), EQUAL_SIZE))
    lengths = np.linalg.norm(ours, axis=1) * np.linalg.norm(theirs, axis=1)
    return float(np.mean((ours * theirs).sum(axis=1) / lengths.clip(min=1e-9)))


def extraction(pictures: list[np.ndarray]) -> list[Measurement]:
    with threadpool_limits(1):
        cosine = np.mean([agreement(rgb) for rgb in pictures[:10]])
        assert cosine > 0.9
        theirs, _ = timed(lambda: [peer(x, EQUAL_SIZE) for x in pictures], 3)
        smaller, _ = timed(lambda: [peer(x, EQUAL_SIZE / 2) for x in pictures], 3)
        local, _ = timed(lambda: [(colour_sift(x).shape, hog_2x2(x).shape) for x in pictures], 3)
        whole, _ = timed(lambda: [(pyramid(x, "sift"), pyramid(x, "hog")) for x in pictures], 3)
    job, name = f"SIFT and HOG of {len(pictures)} pictures, one core", "OpenCV and scikit-image"
    return [
        Measurement(job, local, name, theirs, f"cosine with OpenCV's SIFT {cosine:.2f}"),
        Measurement("The same, with a second scale, words and pyramids", whole, name, theirs),
        Measurement("The same", whole, f"{name}, SIFT patches half as wide", smaller),
    ]


def large_build(pictures: list[np.ndarray], count: int = 10_000) -> Measurement:
    photos = generate(count).photos.select("photo_id", "user_id", "taken_at")
    with TemporaryDirectory() as folder:
        source, path = Path(folder, "photos.csv"), Path(folder, "pictures.duckdb")
        for index, photo_id in enumerate(photos["photo_id"]):
            shifted = np.roll(pictures[index % len(pictures)], index // len(pictures), axis=1)
            cv2.imwrite(f"{folder}/{photo_id}.jpg", cv2.resize(shifted, (640, 480)))
        photos.with_columns(image_path=photos["photo_id"] + ".jpg").write_csv(source)
        command("load", path, source)
        seconds, peak = command("build", path)
        kilobytes = path.stat().st_size / count / 1000
    note = f"{peak:.2f} GB; the whole file takes {kilobytes:.1f} KB a photo"
    return Measurement(f"Build from {count:,} synthetic pictures of 640 x 480", seconds, note=note)


def run() -> list[Measurement]:
    chance = np.random.default_rng(1)
    pictures = [dead_leaves(chance) for _ in range(100)]
    return [*extraction(pictures), large_build(pictures)]
