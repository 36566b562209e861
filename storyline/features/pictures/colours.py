"""Plain words for a picture's colours, which label codewords that have no other words."""

import cv2
import numpy as np

# Each hue's name, and the degree at which it ends.
_HUES = (
    ("red", 15),
    ("orange", 40),
    ("yellow", 65),
    ("green", 165),
    ("turquoise", 190),
    ("blue", 255),
    ("purple", 300),
    ("pink", 345),
    ("red", 361),
)
_NAMES = ("dark", "white", "grey", "brown", "beige", *(name for name, _end in _HUES))
_HUE_ENDS = np.array([end for _name, end in _HUES])


def colour_words(rgb: np.ndarray) -> str:
    """The main colour, as in 'green', or those of the two halves: 'blue over green'."""
    hue, saturation, value = cv2.split(cv2.cvtColor(rgb / np.float32(255), cv2.COLOR_RGB2HSV))
    is_pale, is_warm = saturation < 0.15, (hue > 10) & (hue < 55)
    rules = [
        value < 0.2,
        is_pale & (value > 0.8),
        is_pale,
        is_warm & (value < 0.65),
        is_warm & (saturation < 0.4),
    ]
    names = np.select(rules, range(len(rules)), len(rules) + np.digitize(hue, _HUE_ENDS))
    above, below = (_NAMES[np.bincount(half.ravel()).argmax()] for half in np.split(names, 2))
    return above if above == below else f"{above} over {below}"
