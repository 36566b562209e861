"""Which of two photos of an album came first (section 6.1), scored blind and as the paper does."""

import numpy as np
import polars as pl
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline

from storyline.evaluation.albums import NO_TEMPORAL, Fitted, Fold, folds
from storyline.evaluation.experiment import Experiment
from storyline.evaluation.scores import Score, mean_scores
from storyline.events.contents import contents_of
from storyline.events.order_weights import in_story_order
from storyline.events.sequences import Sequences
from storyline.pipeline.topic import Topic
from storyline.pipeline.workspace import fit

MOST_PHOTOS = 200
"""Of one album, whose pairs are all scored."""

_CONTENT = ["caption", "terms", "sentence", "picture"]


def score(experiment: Experiment) -> list[Score]:
    seed = experiment.topic.settings.seed
    cases = [rows for fold in folds(experiment) for rows in _cases(fold, seed)]
    return mean_scores(pl.concat(cases), seed) if cases else []


def _cases(fold: Fold, seed: int) -> list[pl.DataFrame]:
    contents = fold.contents.filter("is_ordered")
    fit(fold.training, "order_weights")
    if contents.is_empty() or fold.training.frame("order_weights").is_empty():
        return []
    contents = contents.with_columns(album=pl.col("album").rle_id())
    random = np.random.default_rng(seed)
    cases = [
        _accuracy(_blind_pairs(fold.training, contents, random), "storyline", "blind_accuracy")
    ]
    if (pairs := _ridge_pairs(fold.training, contents)) is not None:
        cases.append(_accuracy(pairs, "ridge", "blind_accuracy"))
    with fold.fitted(event_method="kmeans") as kmeans:
        pairs = _event_pairs(kmeans, kmeans.nearest(contents))
        cases.append(_accuracy(pairs, "k-means", "blind_accuracy"))

    # The ILP sees the true order and picks labels that agree with it. In shuffled albums there is
    # nothing to know, so whatever it scores there above 50% is the leak.
    drawn = contents.with_columns(draw=random.random(len(contents))).sort("album", "draw")
    shuffled = contents.with_columns(drawn.select(_CONTENT))
    with fold.fitted(event_method="paper") as paper:
        for method, changes in {"paper": {}, "paper, no temporal": NO_TEMPORAL}.items():
            for metric, albums in {"leaky_accuracy": contents, "leaky_shuffled": shuffled}.items():
                pairs = _event_pairs(paper, paper.decode(albums, **changes))
                cases.append(_accuracy(pairs, method, metric))
    return cases


def _blind_pairs(
    training: Topic, contents: pl.DataFrame, random: np.random.Generator
) -> pl.DataFrame:
    """The ranking gets content alone, under random ids and in random order."""
    renamed = contents.with_columns(photo_id=random.permutation(len(contents)).astype(str))
    hidden = renamed.select("album_id", "photo_id", *_CONTENT).sort("photo_id")
    guessed = in_story_order(training, hidden).select("photo_id", guess="position")
    pairs = _pairs(renamed.join(guessed, on="photo_id", maintain_order="left"), "guess")
    return pairs.with_columns(is_right=(pl.col("guess") < pl.col("guess_later")).cast(pl.Float64))


def _ridge_pairs(training: Topic, contents: pl.DataFrame) -> pl.DataFrame | None:
    """Ridge regression of a photo's place in its album on the tf-idf of its caption."""
    sample = contents_of(training, training.frame("event_sample").filter("is_ordered"))
    if not sample["caption"].count():
        return None
    ridge = make_pipeline(TfidfVectorizer(token_pattern=r"\w+", ngram_range=(1, 2)), Ridge())
    ridge.fit(sample["caption"].fill_null(""), Sequences.of(sample).place)
    guessed = contents.with_columns(guess=ridge.predict(contents["caption"].fill_null("")))
    is_right = ((pl.col("guess_later") - pl.col("guess")).sign() + 1) / 2
    return _pairs(guessed, "guess").with_columns(is_right=is_right)


def _event_pairs(fitted: Fitted, labelled: pl.DataFrame) -> pl.DataFrame:
    """The order of two photos is that of their events. Where that says nothing, half is right."""
    links = fitted.topic.frame("event_links").select(
        event_id="source_id",
        event_id_later="target_id",
        is_right=((pl.col("precedence") - 0.5).sign() + 1) / 2,
    )
    pairs = _pairs(labelled.cast({"event_id": pl.Int32}), "event_id")
    judged = pairs.join(links, on=["event_id", "event_id_later"], how="left")
    return judged.with_columns(pl.col("is_right").fill_null(0.5))


def _pairs(photos: pl.DataFrame, column: str) -> pl.DataFrame:
    stride = (pl.len() - 1) // MOST_PHOTOS + 1
    kept = photos.filter((pl.int_range(pl.len()) % stride == 0).over("album"))
    kept = kept.select("album", "user_id", "position", "taken_at", column)
    return kept.join(kept, on="album", suffix="_later").filter(
        pl.col("position") < pl.col("position_later"),
        pl.col("taken_at") != pl.col("taken_at_later"),
    )


def _accuracy(pairs: pl.DataFrame, method: str, metric: str) -> pl.DataFrame:
    """One case per album."""
    return (
        pairs.group_by("album", "user_id")
        .agg(value=pl.col("is_right").mean())
        .with_columns(method=pl.lit(method), metric=pl.lit(metric))
    )
