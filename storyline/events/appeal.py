"""What a summary needs to know of a picture, from its thumbnail: its appeal, and its twins."""

from dataclasses import dataclass

import cv2
import numpy as np

from storyline.events.contents import unit_rows

SKETCH_SIDE = 12


@dataclass(frozen=True)
class Appeal:
    """One row per photo of an album; zeros where there is no picture."""

    scores: np.ndarray
    """About 0 for the album's usual picture, and 1 for a very good one."""

    is_spoiled: np.ndarray

    sketches: np.ndarray
    """Unit vectors whose product is the correlation of two pictures at a glance."""


def appeal_of(thumbnails: list[bytes | None]) -> Appeal:
    appeal, is_spoiled = np.zeros(len(thumbnails)), np.zeros(len(thumbnails), bool)
    sketches = np.zeros((len(thumbnails), 3 * SKETCH_SIDE**2), np.float32)
    pictured = [index for index, jpeg in enumerate(thumbnails) if jpeg]
    if pictured:
        described = [_describe(jpeg) for jpeg in thumbnails if jpeg]
        cues, sharpness, sketches[pictured] = map(np.array, zip(*described, strict=True))
        appeal[pictured] = standardised(cues).mean(axis=1)
        # Blurred and black pictures have a fraction of the usual detail.
        is_spoiled[pictured] = sharpness < 0.3 * np.median(sharpness)
    return Appeal(appeal, is_spoiled, unit_rows(sketches))


def standardised(columns: np.ndarray) -> np.ndarray:
    return ((columns - columns.mean(axis=0)) / (columns.std(axis=0) + 1e-6)).clip(-2, 2)


def _describe(jpeg: bytes) -> tuple[list[float], float, np.ndarray]:
    """People choose open views: contrast, sky, a calm top, symmetry and a central subject."""
    decoded = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
    image = cv2.resize(np.asarray(decoded, np.float32), (96, 96), interpolation=cv2.INTER_AREA)
    grey = image.mean(axis=2)
    detail = np.abs(cv2.Laplacian(grey, cv2.CV_32F))
    top, rest = slice(32), slice(32, None)
    centred = grey - grey.mean()
    cues = [
        grey.std(),
        (image[top, :, 0] - image[top, :, 2]).mean(),
        np.log((detail[rest].mean() + 1) / (detail[top].mean() + 1)),
        (centred * centred[:, ::-1]).mean() / (grey.var() + 1),
        np.log((detail[24:72, 24:72].mean() + 1) / (detail.mean() + 1)),
    ]
    sketch = cv2.resize(image, (SKETCH_SIDE, SKETCH_SIDE), interpolation=cv2.INTER_AREA).ravel()
    return [*map(float, cues)], detail.mean(), sketch - sketch.mean()
