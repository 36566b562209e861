"""Pretrained Hugging Face models, by name or from a folder. Only using one imports torch."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from importlib.util import find_spec
from typing import Any

import numpy as np
lazy import torch
lazy import transformers

from storyline.errors import StorylineError
from storyline.runtime.progress import track

IMAGE_BATCH = 16
SENTENCE_BATCH = 128
MOST_TOKENS = 128

Pictures = Sequence[Any]
"""Arrays of RGB pixels."""


@dataclass(frozen=True)
class _Model:
    network: Any
    prepare: Any
    untrained: frozenset[str]
    """Weights that the files lack, and that are therefore random."""


def embed_images(pictures: Pictures, model: str) -> np.ndarray:
    """One row of unit length per RGB picture."""
    loaded = _load(model, "AutoModel", "AutoImageProcessor")
    has_pooler = not any("pooler" in name for name in loaded.untrained)
    rows = []
    # Models of both pictures and text, such as CLIP, keep the first half in `vision_model`.
    network = getattr(loaded.network, "vision_model", loaded.network)
    for output in _look(loaded, network, pictures):
        pooled = getattr(output, "pooler_output", None) if has_pooler else None
        features = output.last_hidden_state[:, 0] if pooled is None else pooled.flatten(1)
        rows.append(features.cpu().numpy())
    return _unit_rows(np.vstack(rows))


def class_names(model: str) -> list[str]:
    """A classifier's classes. ImageNet's lists of synonyms are cut to the first."""
    labels = _classifier(model).network.config.id2label
    return [labels[index].split(",")[0].replace("_", " ").strip() for index in range(len(labels))]


def classify_images(pictures: Pictures, model: str) -> np.ndarray:
    """Each picture's probabilities of the `class_names`."""
    loaded = _classifier(model)
    outputs = _look(loaded, loaded.network, pictures)
    return np.vstack([output.logits.softmax(dim=1).cpu().numpy() for output in outputs])


def embed_sentences(captions: Sequence[str], model: str) -> np.ndarray:
    """One row of unit length per caption: the mean over its tokens."""
    loaded = _load(model, "AutoModel", "AutoTokenizer")
    # Batches of similar lengths need little padding, and do not depend on the order given.
    distinct = sorted(set(captions), key=lambda caption: (len(caption), caption))
    rows = np.empty((len(distinct), loaded.network.config.hidden_size), np.float32)
    for start in track(range(0, len(distinct), SENTENCE_BATCH), "Embedding captions"):
        batch = slice(start, start + SENTENCE_BATCH)
        tokens = loaded.prepare(
            distinct[batch],
            padding=True,
            truncation=True,
            max_length=MOST_TOKENS,
            return_tensors="pt",
        ).to(loaded.network.device)
        states = loaded.network(**tokens).last_hidden_state
        rows[batch] = (states * tokens["attention_mask"][..., None]).sum(dim=1).cpu().numpy()
    row_of = {caption: row for row, caption in enumerate(distinct)}
    return _unit_rows(rows)[[row_of[caption] for caption in captions]]


def _classifier(model: str) -> _Model:
    loaded = _load(model, "AutoModelForImageClassification", "AutoImageProcessor")
    if loaded.untrained:
        raise StorylineError(
            f"The model {model!r} has no trained classes. Name an image classifier, "
            "or use this one as image_model."
        )
    return loaded


def _look(loaded: _Model, network: Any, pictures: Pictures) -> Iterator[Any]:
    for start in range(0, len(pictures), IMAGE_BATCH):
        batch = loaded.prepare(list(pictures[start : start + IMAGE_BATCH]), return_tensors="pt")
        yield network(pixel_values=batch["pixel_values"].to(loaded.network.device))


@lru_cache(maxsize=3)
def _load(name: str, network_class: str, preparer_class: str) -> _Model:
    if not (find_spec("torch") and find_spec("transformers")):
        raise StorylineError(
            f"The model {name!r} needs the deep extra. In a clone, run: pip install '.[deep]'"
        )
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        prepare = getattr(transformers, preparer_class).from_pretrained(
            name, trust_remote_code=False
        )
        network, report = getattr(transformers, network_class).from_pretrained(
            name, trust_remote_code=False, dtype=torch.float32, output_loading_info=True
        )
    except (OSError, ValueError, ImportError) as error:
        cause = str(error).strip().splitlines()[0].split(". ")[0].rstrip(".")
        raise StorylineError(
            f"Cannot load the model {name!r}: {cause}. Give a Hugging Face name or a folder."
        ) from error
    device = torch.accelerator.current_accelerator(check_available=True) or "cpu"
    network = network.requires_grad_(False).eval().to(device)
    return _Model(network, prepare, frozenset(report["missing_keys"]))


def _unit_rows(rows: np.ndarray) -> np.ndarray:
    return rows / np.linalg.norm(rows, axis=1, keepdims=True).clip(min=1e-12)
