"""The Scene descriptor: one-vs-all linear SVMs, trained from a folder per class."""

from functools import partial
from pathlib import Path
from random import Random

import numpy as np
import polars as pl
from PIL import Image
from scipy.special import softmax
from threadpoolctl import threadpool_limits
lazy from sklearn.svm import LinearSVC

from storyline.database.connection import Database
from storyline.database.topics import MODEL, mark_changed
from storyline.errors import StorylineError
from storyline.features.pictures import deep
from storyline.features.pictures.descriptors import describe
from storyline.features.pictures.files import PictureFiles, UnusableImage
from storyline.features.pictures.pixels import FORMATS
from storyline.features.pictures.stored import matrix, pack, read_packed, unpack
from storyline.runtime.progress import log, track

MOST_CLASSES = 1000
MOST_PICTURES = 20_000
"""Shared equally among the classes: 50 each for SUN397, as in its own protocol."""

HELD_OUT_EVERY = 5
SHARPNESS = 4.0
"""Multiplies the SVMs' margins before the softmax."""

_BATCH = 256
_PYRAMIDS = ("sift", "hog")
_SPLITS = {"train", "test", "val", "valid", "validation"}
_SUFFIXES = {suffix for suffix, kind in Image.registered_extensions().items() if kind in FORMATS}


def train_scenes(database: Database, folder: Path, image_model: str = "") -> pl.DataFrame:
    """Replace the database's classifier. Returns each class's size and held-out accuracy."""
    classes = find_classes(folder)
    parts = [
        training_vectors(database, paths, image_model)
        for paths in track(classes.values(), "Describing scenes")
    ]
    sizes = [len(part) for part in parts]
    for name, size in zip(classes, sizes, strict=True):
        if size < 2:
            raise StorylineError(
                f"The scene {name!r} has fewer than two readable pictures. Add some, or remove it."
            )
    vectors, labels = np.vstack(parts), np.repeat(np.arange(len(parts)), sizes)
    del parts
    is_held = np.concatenate([np.arange(size) % HELD_OUT_EVERY == 1 for size in sizes])
    weights, biases = fit_svms(vectors[~is_held], labels[~is_held])
    is_right = (vectors[is_held] @ weights.T + biases).argmax(axis=1) == labels[is_held]
    accuracy = np.bincount(labels[is_held], is_right) / np.bincount(labels[is_held])

    weights, biases = fit_svms(vectors, labels)
    svms = {"name": list(classes), "weights": weights, "bias": biases}
    stored = pl.DataFrame({"model": "", "image_model": image_model, **svms})
    with database.transaction():
        database.run("delete_trained_scenes")
        database.insert("scene_classes", stored.with_row_index("position", offset=1))
        mark_changed(database, [MODEL], database.frame("topics_with_pictures")["topic"])
    return pl.DataFrame({"scene": list(classes), "pictures": sizes, "held_out_accuracy": accuracy})


def score_scenes(database: Database) -> None:
    """Apply the trained classifier to the stored vectors that it has not seen."""
    svms = database.frame("scene_classifier", model="")
    if svms.is_empty():
        return
    model, weights = svms["image_model"][0], matrix(svms["weights"])
    inputs = ("deep",) if model else _PYRAMIDS
    waiting = database.frame("unscored_images", descriptor=inputs[0], model=model)
    keys = waiting.with_columns(photo_id=pl.lit(None, pl.String))
    for blocks in zip(*(read_packed(database, keys, name, model) for name in inputs), strict=True):
        vectors = np.hstack([unpack(block) for block in blocks], dtype=np.float64)
        scores = softmax(SHARPNESS * (vectors @ weights.T + svms["bias"].to_numpy()), axis=1)
        rows = blocks[0].select("image_id", descriptor=pl.lit("scene"), model=pl.lit(""))
        database.insert("image_vectors", rows.hstack(pack(scores)))


def find_classes(folder: Path) -> dict[str, list[Path]]:
    """Each folder of pictures under `folder`, by name, with a fixed sample of its files."""
    if not folder.is_dir():
        raise StorylineError(f"{folder} is not a folder. Name one with a folder per scene in it.")
    classes: dict[str, list[Path]] = {}
    for child in sorted(folder.iterdir()):
        for path in sorted(child.rglob("*")):
            parts = path.relative_to(folder).parts
            if path.suffix.lower() in _SUFFIXES and not any(part[0] == "." for part in parts):
                # SUN397 and Places file their classes under initials: a/abbey, a/arena/hockey.
                is_filed = len(parts) > 2 and len(parts[0]) == 1 and parts[1][0] == parts[0]
                name = " ".join(parts[1:-1]) if is_filed else parts[0]
                classes.setdefault(name.replace("_", " "), []).append(path)
    if classes and classes.keys() <= _SPLITS:
        raise StorylineError(f"{folder} holds splits, not scenes. Name {folder / 'train'}.")
    if not 2 <= len(classes) <= MOST_CLASSES:
        raise StorylineError(
            f"Training needs 2 to {MOST_CLASSES:,} folders of pictures, one per scene; "
            f"{folder} has {len(classes):,}."
        )
    most = MOST_PICTURES // len(classes)
    if any(len(paths) > most for paths in classes.values()):
        log.info("Using a sample of %s pictures per scene.", f"{most:,}")
    return {name: Random(0).sample(paths, min(most, len(paths))) for name, paths in classes.items()}


def training_vectors(database: Database, paths: list[Path], image_model: str) -> np.ndarray:
    """What the SVMs read, for each picture that can be read."""
    rows: list[np.ndarray] = []
    read = partial(_read_input, keep_pixels=bool(image_model))
    for start in range(0, len(paths), _BATCH):
        with threadpool_limits(1, "blas"):
            found = database.executor.map(read, paths[start : start + _BATCH])
            inputs = [each for each in found if each is not None]
        if image_model and inputs:
            inputs = list(deep.embed_images(inputs, image_model))
        rows += inputs
    return np.array(rows)


def fit_svms(vectors: np.ndarray, labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A row of weights and a bias per class."""
    svms = LinearSVC(class_weight="balanced", random_state=0).fit(vectors, labels)
    weights, biases = svms.coef_, svms.intercept_
    if len(svms.classes_) == 2:
        weights, biases = np.vstack([-weights, weights]), np.concatenate([-biases, biases])
    return weights.astype(np.float32), biases.astype(np.float32)


def _read_input(path: Path, *, keep_pixels: bool) -> np.ndarray | None:
    try:
        picture = describe(PictureFiles().find(str(path)).read(), keep_pixels=keep_pixels)
    except UnusableImage as error:
        log.warning("Left out %s: %s.", path, error)
        return None
    if keep_pixels:
        return picture.pixels
    return np.concatenate([picture.vectors[name] for name in _PYRAMIDS])
