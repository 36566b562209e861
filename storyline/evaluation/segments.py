"""Segments against a file of true labels (section 6.2), with the paper's ablations."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from storyline.errors import StorylineError
from storyline.evaluation.albums import NO_TEMPORAL, Fold, folds
from storyline.evaluation.experiment import Experiment
from storyline.evaluation.scores import Score, mean_scores, statistic_score
from storyline.evaluation.truth import read_truth

ABLATIONS = {
    "no temporal": NO_TEMPORAL,
    "no local order": {"transition_weight": 0},
    "no global order": {"order_weight": 0},
    "no change cost": {"change_weight": 0},
    "no caption similarity": {"caption_similarity_weight": 0},
}
PICTURE_ABLATIONS = {
    "no picture affinity": {"picture_weight": 0},
    "no picture similarity": {"picture_similarity_weight": 0},
}


def score(experiment: Experiment) -> list[Score]:
    truth = read_truth(experiment, ("label", "human_label", "event")).unique()
    if truth["photo_id"].is_duplicated().any():
        twice = truth.filter(pl.col("photo_id").is_duplicated())["photo_id"].sort()[0]
        raise StorylineError(f"{experiment.truth} gives photo {twice} two labels. Keep one.")
    labelled = [
        photos.join(truth, on="photo_id", maintain_order="left").select(
            "album",
            "user_id",
            "value",
            pl.col("event_id").cast(pl.Int64),
            fold=index,
            method=pl.lit(method),
        )
        for index, fold in enumerate(folds(experiment, may_be_alone=True))
        for method, photos in _labellings(fold)
    ]
    if not labelled:
        return []
    seed, scores = experiment.topic.settings.seed, []
    for (method,), photos in pl.concat(labelled).group_by("method", maintain_order=True):
        scores.append(_agreement(str(method), photos, seed))
        scores += mean_scores(_boundary_cases(photos).with_columns(method=pl.lit(method)), seed)
    return scores + mean_scores(
        _boundary_cases(_equal_slices(photos)).with_columns(method=pl.lit("equal slices")), seed
    )


def _equal_slices(photos: pl.DataFrame) -> pl.DataFrame:
    """As many as there are true segments, which no other method is told."""
    slices = pl.col("value").rle_id().max() + 1
    return photos.with_columns(
        event_id=(pl.int_range(pl.len()) * slices // pl.len()).over("fold", "album")
    )


def _labellings(fold: Fold) -> Iterator[tuple[str, pl.DataFrame]]:
    has_pictures = fold.contents["picture"].count() > 0
    with fold.fitted() as ours:
        yield "storyline", ours.decode(fold.contents)
        yield "nearest event", ours.nearest(fold.contents)
        for method, changes in (
            ABLATIONS | PICTURE_ABLATIONS if has_pictures else ABLATIONS
        ).items():
            yield method, ours.decode(fold.contents, **changes)
    if not fold.contents["caption"].count():
        return
    with fold.fitted(event_method="paper") as paper:
        yield "paper", paper.decode(fold.contents)
    with fold.fitted(event_method="kmeans") as kmeans:
        yield "k-means", kmeans.nearest(fold.contents)


def _agreement(method: str, photos: pl.DataFrame, seed: int) -> Score:
    """The adjusted Rand index. Each fold has events of its own, so the folds are averaged."""
    fold, found = photos["fold"].to_numpy(), photos["event_id"].to_numpy()
    true = photos["value"].rank("dense").cast(pl.Int64).to_numpy()

    def mean_index(rows: np.ndarray) -> float:
        parts = [rows[fold[rows] == each] for each in np.unique(fold[rows])]
        indices = [adjusted_rand_index(true, found, part) for part in parts]
        return float(np.average(indices, weights=[len(part) for part in parts]))

    return statistic_score(method, "ari", photos["user_id"], mean_index, seed)


def adjusted_rand_index(true: np.ndarray, found: np.ndarray, rows: np.ndarray) -> float:
    """Of some rows. A resample repeats rows, and a row's agreement with its copy does not count."""

    def pairs(groups: np.ndarray) -> float:
        return float((np.bincount(groups) ** 2).sum() - (np.bincount(rows) ** 2).sum())

    in_true, in_found = pairs(true[rows]), pairs(found[rows])
    in_both = pairs(true[rows] * (found.max() + 1) + found[rows])
    by_chance = in_true * in_found / max(pairs(np.zeros_like(rows)), 1)
    at_best = (in_true + in_found) / 2
    return (in_both - by_chance) / (at_best - by_chance) if at_best > by_chance else 1.0


def _boundary_cases(photos: pl.DataFrame) -> pl.DataFrame:
    def starts(column: str) -> pl.Expr:
        return (pl.col(column) != pl.col(column).shift()).arg_true()

    albums = photos.group_by("fold", "album", maintain_order=True).agg(
        pl.col("user_id").first(), found=starts("event_id"), true=starts("value")
    )
    rows = [
        (user_id, metric, value)
        for user_id, found, true in albums.select("user_id", "found", "true").rows()
        for metric, value in {
            **boundary_scores(found, true, 0),
            **boundary_scores(found, true, 2),
            "d": float(len(found) - len(true)),
        }.items()
    ]
    return pl.DataFrame(
        rows, schema={"user_id": pl.String, "metric": pl.String, "value": pl.Float64}, orient="row"
    )


def boundary_scores(found: list[int], true: list[int], slack: int) -> dict[str, float | None]:
    """Of two ascending lists, when a boundary matches at most one other within `slack`."""
    matches = i = j = 0
    while i < len(found) and j < len(true):
        if abs(found[i] - true[j]) <= slack:
            matches, i, j = matches + 1, i + 1, j + 1
        elif found[i] < true[j]:
            i += 1
        else:
            j += 1
    return {
        f"precision_r{slack}": matches / len(found) if found else None,
        f"recall_r{slack}": matches / len(true) if true else None,
        f"f1_r{slack}": 2 * matches / (len(found) + len(true)) if found or true else 1.0,
    }
