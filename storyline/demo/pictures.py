"""Flat illustrations of a day at the seaside, which stand in for photos."""

from collections.abc import Callable
from math import cos, sin, tau
from random import Random

from storyline.demo.canvas import Canvas

SAND, SEA, DEEP, GRASS = "#f2d9a0", "#2fa4c7", "#1b6a9c", "#6db65b"
WHITE, INK, RED, WOOD = "#fdfaf2", "#26304a", "#e2493f", "#9a6a43"
BRIGHT = (RED, "#f6b73c", "#2a9d8f", "#4d7fe0", "#ee7fa8")


def draw(scene: str, seed: int) -> bytes:
    """A JPEG of one of `SCENES`. The seed varies its framing, colours and details."""
    chance = Random(f"{scene} {seed}")
    canvas = Canvas(chance)
    SCENES[scene](canvas, chance)
    return canvas.jpeg()


def _sky(canvas: Canvas, chance: Random, horizon: float) -> None:
    canvas.band(-10, horizon, "#6fbdf0", "#dff2fb")
    for _ in range(chance.randint(1, 3)):
        x, y = chance.uniform(0, 100), chance.uniform(5, max(6, horizon / 2))
        canvas.oval(x, y, 9, 2.4, WHITE)
        canvas.oval(x - 2, y - 2, 4.5, 2.8, WHITE)


def _sea(canvas: Canvas, chance: Random, horizon: float) -> None:
    _sky(canvas, chance, horizon)
    canvas.band(horizon, 85, DEEP, SEA)
    for _ in range(12):
        x, y = chance.uniform(0, 100), chance.uniform(horizon + 2, 75)
        canvas.line("#9adbee", 0.4, (x, y), (x + 6, y))


def _person(canvas: Canvas, chance: Random, x: float, y: float, size: float) -> None:
    hips = (x, y - size * 0.45)
    canvas.line(INK, size / 9, (x - size / 8, y), hips, (x + size / 8, y))
    canvas.line(chance.choice(BRIGHT), size / 4.5, hips, (x, y - size * 0.7))
    canvas.oval(x, y - size * 0.92, size / 9, size / 9, chance.choice(("#f0c29c", "#a8704a")))


def _sailing_boat(canvas: Canvas, x: float, y: float, size: float, hull: str) -> None:
    def at(across: float, up: float) -> tuple[float, float]:
        return x + across * size, y - up * size

    canvas.line(INK, size / 50, at(0, 0), at(0, 1))
    canvas.shape(WHITE, at(-0.03, 1), at(-0.03, 0.16), at(-0.42, 0.16))
    canvas.shape("#fde9c0", at(0.03, 0.9), at(0.03, 0.16), at(0.4, 0.16))
    canvas.shape(hull, at(-0.48, 0.1), at(0.5, 0.1), at(0.34, -0.07), at(-0.38, -0.07))


def _station(canvas: Canvas, chance: Random) -> None:
    canvas.band(-10, 58, "#d9c7ae", "#b99a7c")
    for x in range(-10, 120, 20):
        canvas.line("#55606e", 1.2, (x, 30), (x, 16), (x + 10, 4), (x + 20, 16))
    canvas.band(56, 85, "#9aa0a8", "#c8ccd0")
    canvas.box(-10, 28, 120, 26, chance.choice(("#2d6a4f", "#2b7356")))
    canvas.box(-10, 46, 120, 2, "#f6b73c")
    for x in range(-6, 110, 14):
        canvas.box(x, 33, 10, 9, "#d6eef7")
    canvas.box(-10, 54, 120, 3, INK)
    canvas.oval(50, 16, 6, 6, WHITE)
    canvas.line(INK, 0.7, (50, 12), (50, 16), (53, 17))
    _person(canvas, chance, chance.uniform(10, 90), 71, 20)


def _promenade(canvas: Canvas, chance: Random) -> None:
    _sea(canvas, chance, 34)
    canvas.band(52, 85, "#d9b48f", "#c49468")
    for x in range(-10, 115, 5):
        canvas.line(WHITE, 0.7, (x, 43), (x, 53))
    canvas.line(WHITE, 1, (-10, 43), (110, 43))
    for x in (18, 50, 82):
        canvas.line(INK, 1.1, (x, 58), (x, 17))
        canvas.oval(x, 15, 2.8, 2.8, "#ffe9a8")
    for _ in range(2):
        _person(canvas, chance, chance.uniform(8, 92), chance.uniform(64, 72), 17)


def _beach(canvas: Canvas, chance: Random) -> None:
    _sea(canvas, chance, 20)
    canvas.oval(50, 70, 130, 38, WHITE)
    canvas.oval(50, 72, 130, 38, SAND)
    for x in (chance.uniform(20, 32), chance.uniform(64, 78)):
        y, colour = chance.uniform(60, 66), chance.choice(BRIGHT)
        canvas.shape(colour, (x + 2, y), (x + 16, y), (x + 19, y + 5), (x + 4, y + 5))
        canvas.line(WOOD, 0.8, (x, y), (x, y - 20))
        canvas.shape(colour, (x - 15, y - 16), (x - 8, y - 23), (x + 8, y - 23), (x + 15, y - 16))
        canvas.shape(WHITE, (x - 5, y - 16), (x - 2, y - 23), (x + 2, y - 23), (x + 5, y - 16))


def _surfing(canvas: Canvas, chance: Random) -> None:
    _sky(canvas, chance, 30)
    canvas.band(30, 85, "#19b5b0", "#0c7f94")
    for layer, colour in enumerate(("#3fd0c4", "#17a5ab", "#0d8499")):
        crest = [(x, 28 + 15 * layer + 11 * sin(x / 17 + 3.4)) for x in range(-10, 114, 3)]
        canvas.shape(colour, *crest, (110, 85), (-10, 85))
        for x, y in crest:
            foam = chance.uniform(0.8, 2.6 - 0.7 * layer)
            canvas.oval(x, y, foam * 1.4, foam, WHITE)
    board = chance.uniform(42, 60)
    canvas.line("#f6b73c", 2.4, (board - 10, 53), (board + 10, 57))
    _person(canvas, chance, board, 54, 20)


def _harbour(canvas: Canvas, chance: Random) -> None:
    _sea(canvas, chance, 42)
    for x in range(-8, 110, 12):
        roof = chance.uniform(19, 26)
        canvas.box(x, roof, 12, 42 - roof, chance.choice(BRIGHT))
        canvas.shape("#7a4a3a", (x - 1, roof), (x + 6, roof - 6), (x + 13, roof))
        for across, down in ((2, 3), (7, 3), (2, 10), (7, 10)):
            canvas.box(x + across, roof + down, 3, 4, WHITE)
    canvas.box(-10, 42, 120, 4, "#8b8f98")
    for x in (18, 50, 82):
        _sailing_boat(canvas, x + chance.uniform(-5, 5), chance.uniform(62, 69), 19, RED)


def _boat(canvas: Canvas, chance: Random) -> None:
    _sea(canvas, chance, 48)
    _sailing_boat(canvas, chance.uniform(44, 56), 61, chance.uniform(48, 54), INK)


def _lighthouse(canvas: Canvas, chance: Random) -> None:
    _sea(canvas, chance, 58)
    x = chance.uniform(46, 54)
    for band in range(5):
        top, half = 19 + 9 * band, 5 + 0.9 * band
        left, right = (x - half, top), (x + half, top)
        colour = WHITE if band % 2 else RED
        canvas.shape(colour, left, right, (x + half + 0.9, top + 9), (x - half - 0.9, top + 9))
    canvas.box(x - 4, 11, 8, 7, "#ffe27a")
    canvas.box(x - 7, 18, 14, 1.5, INK)
    canvas.shape(INK, (x - 6, 11), (x, 5), (x + 6, 11))
    for offset in range(-24, 25, 8):
        grey = chance.choice(("#5d6470", "#757c88"))
        canvas.oval(x + offset, 68 + abs(offset) / 5, 9, chance.uniform(5, 8), grey)


def _cliffs(canvas: Canvas, chance: Random) -> None:
    _sea(canvas, chance, 36)
    for reach, top, foot, chalk in ((84, 24, 48, "#cfd3d2"), (56, 14, 76, "#efe8d6")):
        edge = [(reach + step + chance.uniform(-2, 2), top + 8 + step * 6) for step in range(10)]
        edge = [(x, y) for x, y in edge if y <= foot]
        canvas.shape(chalk, (-10, top), *edge, (-10, foot + 8))
        for x in range(0, reach, 7):
            canvas.line("#b9b3a3", 0.5, (x, top + 8), (x + 3, chance.uniform(top + 16, foot - 6)))
        canvas.shape(GRASS, (-10, top - 6), (reach / 2, top - 1), edge[0], (-10, top + 9))


def _market(canvas: Canvas, chance: Random) -> None:
    canvas.band(-10, 85, "#5b4636", "#8a6a4c")
    for index, x in enumerate(range(-10, 115, 10)):
        colour = WHITE if index % 2 else RED
        canvas.box(x, -10, 10, 28, colour)
        canvas.oval(x + 5, 18, 5, 4, colour)
    _person(canvas, chance, chance.uniform(25, 75), 56, 30)
    for x in range(-4, 104, 22):
        fruit = chance.choice(("#f58a1f", "#e2493f", "#9bc53d", "#f9d648"))
        for row in range(3):
            for column in range(4):
                canvas.oval(x + 3 + 4.7 * column, 46 + 4.5 * row, 2.2, 2.2, fruit)
        canvas.box(x, 58, 20, 24, "#d2a56d")


def _picnic(canvas: Canvas, chance: Random) -> None:
    canvas.band(-10, 85, "#8fce6e", "#4f9d4a")
    for _ in range(25):
        canvas.oval(chance.uniform(0, 100), chance.uniform(0, 75), 0.7, 0.7, WHITE)
    for row in range(6):
        for column in range(8):
            x, y = 8.0 + 9 * column + 2 * row, 18 + 8 * row
            colour = (WHITE, "#f3a39b", RED)[row % 2 + column % 2]
            canvas.shape(colour, (x, y), (x + 9, y), (x + 11, y + 8), (x + 2, y + 8))
    x = chance.uniform(52, 62)
    canvas.line("#7a4a2a", 1.2, (x + 2, 28), (x + 5, 18), (x + 15, 18), (x + 18, 28))
    canvas.box(x, 27, 20, 13, "#c58c4f")
    canvas.oval(x - 22, 48, 9, 6, WHITE)
    canvas.oval(x - 22, 47, 5, 3, "#f6b73c")


def _cafe(canvas: Canvas, chance: Random) -> None:
    canvas.band(-10, 85, "#b98555", "#8f5f3a")
    for seam in range(-5, 85, 13):
        canvas.line("#74492b", 0.4, (-10, seam), (110, seam))
    x, y = chance.uniform(35, 41), chance.uniform(35, 41)
    canvas.oval(x, y, 26, 26, "#cfe8e4")
    canvas.line(WHITE, 5, (x, y), (x + 22, y - 9))
    for radius, colour in ((18, WHITE), (15, "#5a3420"), (11, "#c8935f"), (5, "#f6e6cd")):
        canvas.oval(x, y, radius, radius, colour)
    canvas.oval(82, 57, 13, 13, WHITE)
    canvas.oval(82, 57, 8, 8, chance.choice(("#ee7fa8", "#e0a458")))
    canvas.oval(82, 57, 2.5, 2.5, WHITE)


def _sunset(canvas: Canvas, chance: Random) -> None:
    canvas.band(-10, 22, "#5b3a8c", "#ee6c6b")
    canvas.band(22, 48, "#ee6c6b", "#ffc15e")
    x = chance.uniform(42, 58)
    canvas.oval(x, chance.uniform(41, 46), 11, 11, "#fff1b8")
    canvas.band(48, 85, "#a24a78", "#35285e")
    for y in range(50, 76, 3):
        half = chance.uniform(4, 13)
        canvas.line("#ffc15e", 0.8, (x - half, y), (x + half, y))


def _bonfire(canvas: Canvas, chance: Random) -> None:
    canvas.band(-10, 52, "#141a38", "#43304f")
    canvas.band(52, 85, "#4a3030", "#2a1c22")
    canvas.oval(50, 64, 34, 8, "#9c5530")
    for size, colour in ((1, "#e8542c"), (0.72, "#f99a2c"), (0.42, "#ffe27a")):
        tips = [
            (50 + size * 4 * step, 62 - size * (22 if step % 2 else 42 - 6 * abs(step)))
            for step in range(-4, 5)
        ]
        tips = [(x + chance.uniform(-1.5, 1.5), y + chance.uniform(-3, 3)) for x, y in tips]
        canvas.shape(colour, (50 - 13 * size, 62), *tips, (50 + 13 * size, 62))
    canvas.line("#3a2114", 3, (35, 66), (64, 61))
    canvas.line("#51301c", 3, (36, 61), (65, 66))
    for x in (17, 83):
        _person(canvas, chance, x + chance.uniform(-4, 4), 70, 22)


def _fireworks(canvas: Canvas, chance: Random) -> None:
    canvas.band(-10, 66, "#070b24", "#1c2557")
    canvas.band(66, 85, "#0b1030", "#05071a")
    for middle in (20, 50, 80):
        x, y = middle + chance.uniform(-5, 5), chance.uniform(20, 38)
        radius, colour = chance.uniform(14, 20), chance.choice(BRIGHT)
        for ray in range(18):
            across, down = radius * cos(ray * tau / 18), radius * sin(ray * tau / 18)
            canvas.line(colour, 0.6, (x + across / 4, y + down / 4), (x + across, y + down))
            canvas.oval(x + across, y + down, 0.7, 0.7, "#fff1b8")


SCENES: dict[str, Callable[[Canvas, Random], None]] = {
    "station": _station,
    "promenade": _promenade,
    "beach": _beach,
    "surfing": _surfing,
    "harbour": _harbour,
    "boat": _boat,
    "lighthouse": _lighthouse,
    "cliffs": _cliffs,
    "market": _market,
    "picnic": _picnic,
    "cafe": _cafe,
    "sunset": _sunset,
    "bonfire": _bonfire,
    "fireworks": _fireworks,
}
