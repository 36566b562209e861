"""Dense colour SIFT and HOG 2x2. Both pool gradient orientations into cells, by one kernel."""

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from storyline.runtime.compiling import njit

CELL = 8
"""The side of a cell in pixels, and the stride of both grids."""

# Added to each patch's total gradient, so that noise in a clear sky is not blown up to a texture.
SIFT_FLOOR = 1200.0
HOG_FLOOR = 100.0
# At full weight, JPEG noise in the saturation rivals the edges in the value.
SATURATION_WEIGHT = 0.3


def colour_sift(rgb: np.ndarray) -> np.ndarray:
    """A grid of RootSIFT descriptors: 4 x 4 cells of 8 orientations for each of H, S and V."""
    hue, saturation, value = cv2.split(cv2.cvtColor(rgb, cv2.COLOR_RGB2HSV_FULL))
    # Hue is a circle, which 8-bit wrapping respects, and means little in grey or dark places.
    vividness = cv2.multiply(saturation, value, scale=255.0**-2, dtype=cv2.CV_32F)
    hue_steps = [step.astype(np.int8) * vividness for step in _differences(hue, cv2.CV_16S)]
    brightness = value * np.float32(SATURATION_WEIGHT / 255)
    saturation_steps = [step * brightness for step in _differences(saturation)]
    cells = [
        orientation_cells(*steps, bins=8)
        for steps in (hue_steps, saturation_steps, _differences(value))
    ]
    patches = _blocks(np.concatenate(cells, axis=2), 4)
    patches /= patches.sum(axis=2, keepdims=True) + np.float32(SIFT_FLOOR)
    return np.sqrt(patches, out=patches)


def hog_2x2(rgb: np.ndarray) -> np.ndarray:
    """A grid of 2 x 2 neighbouring cells, each with the 31 values of Felzenszwalb's HOG."""
    grey = cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY)
    signed = orientation_cells(*_differences(grey), bins=18)
    unsigned = signed[..., :9] + signed[..., 9:]
    energy = np.pad(np.square(unsigned).sum(axis=2), 1, mode="edge")
    blocks = energy[:-1, :-1] + energy[1:, :-1] + energy[:-1, 1:] + energy[1:, 1:]
    norms = 1 / np.sqrt(blocks + np.float32(HOG_FLOOR**2))
    around = np.stack([norms[:-1, :-1], norms[1:, :-1], norms[:-1, 1:], norms[1:, 1:]])
    clipped = np.minimum(np.dstack([signed, unsigned]) * around[..., None], 0.2)
    texture = np.moveaxis(clipped[..., :18].sum(axis=3), 0, 2)
    return _blocks(np.dstack([clipped.sum(axis=0) / 2, texture / 18**0.5]), 2)


def orientation_cells(dx: np.ndarray, dy: np.ndarray, *, bins: int) -> np.ndarray:
    """Histograms of orientation by magnitude, interpolated in angle and in both directions."""
    magnitude, angle = cv2.cartToPolar(dx, dy)
    height, width = magnitude.shape
    padded = np.zeros((height // CELL + 2, width // CELL + 2, bins + 2), np.float32)
    _pool(magnitude, angle, padded)
    # The last two bins take what goes past a full turn.
    padded[..., :2] += padded[..., bins:]
    return padded[1:-1, 1:-1, :bins]


@njit(nogil=True, cache=True, fastmath=True, error_model="numpy")
def _pool(magnitude: np.ndarray, angle: np.ndarray, cells: np.ndarray) -> None:
    one, half, step = np.float32(1), np.float32(0.5), np.float32(1 / CELL)
    bins_per_radian = np.float32((cells.shape[2] - 2) / (2 * np.pi))
    next_ = np.uint32(1)
    for y in range(magnitude.shape[0]):
        down = (np.float32(y) + half) * step + half
        upper, lower = cells[int(down)], cells[int(down) + 1]
        down -= np.float32(int(down))
        for x in range(magnitude.shape[1]):
            across = (np.float32(x) + half) * step + half
            turn = angle[y, x] * bins_per_radian
            column, first = np.uint32(across), np.uint32(turn)
            across -= np.float32(column)
            turn -= np.float32(first)
            left, right = magnitude[y, x] * (one - across), magnitude[y, x] * across
            for bin_, share in ((first, one - turn), (np.uint32(first + next_), turn)):
                upper[column, bin_] += left * share * (one - down)
                upper[column + next_, bin_] += right * share * (one - down)
                lower[column, bin_] += left * share * down
                lower[column + next_, bin_] += right * share * down


def _differences(channel: np.ndarray, depth: int = cv2.CV_32F) -> list[np.ndarray]:
    return [cv2.Sobel(channel, depth, dx, 1 - dx, ksize=1) for dx in (1, 0)]


def _blocks(cells: np.ndarray, side: int) -> np.ndarray:
    """Every square of `side` cells, as one vector."""
    windows = sliding_window_view(cells, (side, side, cells.shape[2]))
    return windows.copy().reshape(*windows.shape[:2], -1)
