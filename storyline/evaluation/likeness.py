"""The paper's measure of a suggested photo: its peak signal-to-noise ratio with the true one."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
lazy import cv2

from storyline.pipeline.topic import Topic

SIDE = 64
# Identical pictures have an infinite ratio, which would swamp a mean.
MOST_DECIBELS = 60.0


class Likeness:
    """Compares thumbnails, scaled to one square."""

    def __init__(self, topic: Topic) -> None:
        thumbnails = topic.frame("topic_thumbnails")
        self.has_pictures = not thumbnails.is_empty()
        self._jpegs = thumbnails["jpeg"]
        self._rows = {photo_id: row for row, photo_id in enumerate(thumbnails["photo_id"])}
        self._pixels = lru_cache(10_000)(self._decode)

    def psnr(self, pairs: Iterable[tuple[str, str | None]]) -> list[float]:
        """In decibels, for each pair of photo ids where both have a picture."""
        return [
            min(cv2.PSNR(self._pixels(true), self._pixels(suggested)), MOST_DECIBELS)
            for true, suggested in pairs
            if true in self._rows and suggested in self._rows
        ]

    def _decode(self, photo_id: str) -> np.ndarray:
        jpeg = np.frombuffer(self._jpegs[self._rows[photo_id]], np.uint8)
        picture = np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))
        return cv2.resize(picture, (SIDE, SIDE), interpolation=cv2.INTER_AREA)
