"""Puts photos in story order by their content: a linear ranking, fitted on pairs within albums."""

from hashlib import sha256

import numpy as np
import polars as pl
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import expit

from storyline.events.blas import on_one_thread
from storyline.events.contents import contents_of, dense, unit_rows
from storyline.events.model import EventModel
from storyline.pipeline.step import Skip
from storyline.pipeline.topic import Topic

PARTNERS = 16
"""Each photo is compared with this many, so that a long album counts in step with its length."""

EVIDENCE_PER_PHOTO = 1.0
"""The weight of a photo's pairs together, against a unit Gaussian prior on the weights."""

MOST_WORDS = 12

# Each kind of feature is a vector of this length.
_LENGTHS = {"lemma": 1.0, "word": 1.0, "bigram": 0.7, "pair": 0.7, "first": 0.5}
_VECTOR_LENGTHS = {"sentence": 2.0, "picture": 0.7, "affinity": 1.0}


def fill(topic: Topic) -> None:
    sample = contents_of(topic, topic.frame("sampled_members").filter("is_ordered"))
    earlier, later = _pairs(sample, topic.settings.seed)
    if not len(earlier):
        raise Skip
    sample, bags = _with_affinities(topic, sample), _bags(sample)
    features = pl.concat(
        [
            _recurring(sample, bags),
            *(_dimensions(sample[kind]) for kind in _VECTOR_LENGTHS),
        ]
    )
    if features.is_empty():
        raise Skip
    with on_one_thread():
        weights = _rank(_matrix(sample, bags, features), earlier, later)
    topic.replace("order_weights", features.with_columns(weight=weights.round(6)))


def in_story_order(topic: Topic, contents: pl.DataFrame) -> pl.DataFrame:
    """album_id, photo_id and position. Ties go by a hash, since ids often count up with time."""
    weights, contents = topic.frame("order_weights"), _with_affinities(topic, contents)
    lateness = _matrix(contents, _bags(contents), weights) @ weights["weight"].to_numpy()
    draws = [sha256(photo_id.encode()).digest() for photo_id in contents["photo_id"]]
    return (
        contents.select("album_id", "photo_id", lateness=lateness.round(5), draw=pl.Series(draws))
        .sort("album_id", "lateness", "draw")
        .select("album_id", "photo_id", position=pl.int_range(1, pl.len() + 1).over("album_id"))
    )


def _with_affinities(topic: Topic, contents: pl.DataFrame) -> pl.DataFrame:
    """Through the events, a rare wording shares what is known of the common ones."""
    model = EventModel.load(topic)
    if model is None:
        return contents.with_columns(affinity=pl.lit(None, pl.List(pl.Float32)))
    photos = model.affinities(contents)
    affinity = pl.Series(unit_rows(photos.caption + photos.picture).astype(np.float32))
    return contents.with_columns(affinity=affinity.arr.to_list())


def _bags(contents: pl.DataFrame) -> pl.DataFrame:
    """A row per photo and feature. Function words and word forms tell of time too."""
    words = pl.col("caption").str.to_lowercase().str.extract_all(r"\p{Han}|[\w--\p{Han}]+")
    photos = contents.select("terms", words=words.list.head(2 * MOST_WORDS)).with_row_index("row")

    def each(values: pl.Expr) -> pl.LazyFrame:
        return photos.lazy().select("row", value=values).explode("value")

    value, lemmas = pl.col("value"), each(pl.col("terms").list.head(MOST_WORDS))
    kinds = {
        "lemma": each(pl.col("terms")),
        "word": each(pl.col("words")),
        "bigram": each(pl.concat_list(pl.lit("^"), "words", pl.lit("$"))).with_columns(
            pl.when(value != "$").then(value + " " + value.shift(-1))
        ),
        "pair": lemmas.join(lemmas, on="row")
        .filter(value < pl.col("value_right"))
        .select("row", value + " " + pl.col("value_right")),
        "first": each(pl.col("terms").list.head(1)),
    }
    return pl.concat(
        rows.drop_nulls().select("row", kind=pl.lit(number), feature=f"{kind}:" + value)
        for number, (kind, rows) in enumerate((kind, kinds[kind]) for kind in _LENGTHS)
    ).collect()


def _recurring(sample: pl.DataFrame, bags: pl.DataFrame) -> pl.DataFrame:
    """The features of two albums or more, scaled by their inverse frequency."""
    return (
        bags.with_columns(album=sample["album"].gather(bags["row"]))
        .group_by("feature")
        .agg(albums=pl.col("album").n_unique(), photos=pl.len())
        .filter(pl.col("albums") >= min(2, sample["album"].n_unique()))
        .select("feature", scale=1 + (len(sample) / pl.col("photos")).log())
        .sort("feature")
    )


def _dimensions(vectors: pl.Series) -> pl.DataFrame:
    names = [f"{vectors.name}:{index:04}" for index in range(dense(vectors).shape[1])]
    return pl.DataFrame({"feature": pl.Series(names, dtype=pl.String)}).with_columns(scale=1.0)


def _matrix(contents: pl.DataFrame, bags: pl.DataFrame, features: pl.DataFrame) -> sparse.csr_array:
    """Photos by `features`."""
    features = features.with_row_index()
    found = bags.join(features, on="feature").unique(["row", "index"]).sort("row", "index")
    row, kind, column, scale = (
        found[name].to_numpy() for name in ("row", "kind", "index", "scale")
    )
    bag = row * len(_LENGTHS) + kind
    entries = np.take([*_LENGTHS.values()], kind) * scale / np.sqrt(np.bincount(bag, scale**2))[bag]
    matrix = sparse.csr_array((entries, (row, column)), (len(contents), len(features)))
    for name, length in _VECTOR_LENGTHS.items():
        columns = features.filter(pl.col("feature").str.starts_with(name)).sort("feature")
        if columns.is_empty():
            continue
        values = sparse.csr_array(length * dense(contents[name], len(columns)))
        cells = (values.data, columns["index"].to_numpy()[values.indices], values.indptr)
        matrix += sparse.csr_array(cells, matrix.shape)
    return matrix


def _pairs(sample: pl.DataFrame, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Rows of earlier and later photos. A photo's partners are spread evenly over its album."""
    album, times = sample["album"].to_numpy(), sample["taken_at"].to_numpy()
    first, size = album.searchsorted(album)[:, None], np.bincount(album)[album][:, None]
    this = np.arange(len(sample))[:, None]
    spread = (np.arange(PARTNERS) + np.random.default_rng(seed).random(this.shape)) / PARTNERS
    other = first + (this - first + 1 + (spread * (size - 1)).astype(int)) % size
    differ = times[this] != times[other]
    return np.minimum(this, other)[differ], np.maximum(this, other)[differ]


def _rank(matrix: sparse.csr_array, earlier: np.ndarray, later: np.ndarray) -> np.ndarray:
    """Logistic regression on the pairs' differences, which are never formed."""
    pair_weight, photos = EVIDENCE_PER_PHOTO / PARTNERS, matrix.shape[0]

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        lateness = matrix @ weights
        doubts = expit(lateness[earlier] - lateness[later])
        pulls = np.bincount(earlier, doubts, photos) - np.bincount(later, doubts, photos)
        value = -pair_weight * np.log(1 - doubts + 1e-12).sum() + weights @ weights / 2
        return value, pair_weight * (pulls @ matrix) + weights

    start = np.zeros(matrix.shape[1])
    return minimize(loss, start, jac=True, method="L-BFGS-B", options={"ftol": 1e-6}).x
