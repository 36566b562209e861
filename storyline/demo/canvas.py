"""A drawing surface of 100 by 75 units, seen through a slightly random frame."""

from random import Random

import cv2
import numpy as np

WIDTH, HEIGHT = 240, 180

Point = tuple[float, float]


class Canvas:
    """Colours are written `#rrggbb`."""

    def __init__(self, chance: Random) -> None:
        self._pixels = np.zeros((HEIGHT, WIDTH, 3), np.uint8)
        self._scale = WIDTH / 100 * chance.uniform(0.98, 1.1)
        self._centre = (50 + chance.uniform(-4, 4), 37.5 + chance.uniform(-2.5, 2.5))
        self._light = chance.uniform(0.92, 1.04)

    def band(self, top: float, bottom: float, upper: str, lower: str) -> None:
        """Fill the whole width, fading from one colour to the other."""
        first, last = (min(max(self._place((0, y))[1], 0), HEIGHT) for y in (top, bottom))
        fade = np.linspace(self._ink(upper), self._ink(lower), last - first).astype(np.uint8)
        self._pixels[first:last] = fade[:, None].repeat(WIDTH, axis=1)

    def shape(self, colour: str, *corners: Point) -> None:
        outline = np.array([self._place(corner) for corner in corners], np.int32)
        cv2.fillPoly(self._pixels, [outline], self._ink(colour), cv2.LINE_AA)

    def box(self, x: float, y: float, width: float, height: float, colour: str) -> None:
        self.shape(colour, (x, y), (x + width, y), (x + width, y + height), (x, y + height))

    def oval(self, x: float, y: float, across: float, down: float, colour: str) -> None:
        radii = (round(across * self._scale), round(down * self._scale))
        centre = self._place((x, y))
        cv2.ellipse(self._pixels, centre, radii, 0, 0, 360, self._ink(colour), -1, cv2.LINE_AA)

    def line(self, colour: str, width: float, *points: Point) -> None:
        path = np.array([self._place(point) for point in points], np.int32)
        thickness = max(1, round(width * self._scale))
        cv2.polylines(self._pixels, [path], False, self._ink(colour), thickness, cv2.LINE_AA)

    def jpeg(self) -> bytes:
        return cv2.imencode(".jpg", self._pixels, (cv2.IMWRITE_JPEG_QUALITY, 85))[1].tobytes()

    def _place(self, point: Point) -> tuple[int, int]:
        return (
            round((point[0] - self._centre[0]) * self._scale + WIDTH / 2),
            round((point[1] - self._centre[1]) * self._scale + HEIGHT / 2),
        )

    def _ink(self, colour: str) -> list[float]:
        return [min(255, part * self._light) for part in reversed(bytes.fromhex(colour[1:]))]
