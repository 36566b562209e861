"""Hidden captions, assigned from the rest of their albums: the F1 of the lemmas."""

import numpy as np
import polars as pl

from storyline.evaluation.albums import Fitted, Fold, folds
from storyline.evaluation.experiment import Experiment
from storyline.evaluation.scores import Score, mean_scores
from storyline.events.captions import fitting_captions
from storyline.events.contents import contents_of, dense, with_positions
from storyline.events.model import MISC
from storyline.pipeline.workspace import fit

HIDDEN_SHARE = 0.25
MOST_HIDDEN = 2000


def score(experiment: Experiment) -> list[Score]:
    seed = experiment.topic.settings.seed
    cases = [rows for fold in folds(experiment) for rows in _cases(fold, seed)]
    return mean_scores(pl.concat(cases), seed) if cases else []


def _cases(fold: Fold, seed: int) -> list[pl.DataFrame]:
    tags = fold.test.frame("photo_texts").select("photo_id", "tag_terms")
    tagged = fold.contents.join(tags, on="photo_id", how="left", maintain_order="left")
    photos = _with_hidden_captions(tagged, seed)
    if not photos["is_hidden"].any():
        return []
    with fold.fitted() as ours:
        fit(ours.topic, "event_captions")
        seen = contents_of(ours.topic, ours.topic.frame("event_sample")).drop_nulls("caption")
        if seen.is_empty():
            return []
        texts = ours.topic.frame("photo_texts").drop_nulls("caption").sort("photo_id")
        lemmas = texts.unique("caption", keep="first").select("caption", "terms")
        typical = ours.topic.frame("event_captions").filter(rank=1).join(lemmas, on="caption")
        photos = ours.decode(photos)
        hidden = photos.with_columns(
            likeliest=_likeliest_events(ours, photos), neighbour=_nearest_in_time()
        ).filter("is_hidden")
        offered = fitting_captions(ours.topic, with_positions(fold.test, hidden))

    def looked_up(keys: pl.Series, table: pl.DataFrame, key: str) -> pl.Series:
        return keys.to_frame(key).join(table, on=key, how="left", maintain_order="left")["terms"]

    commonest = (
        seen.group_by("caption")
        .agg(pl.col("user_id").n_unique())
        .sort(-pl.col("user_id").cast(pl.Int64), "caption")["caption"][0]
    )
    guesses = {
        "storyline": looked_up(hidden["likeliest"], typical, "event_id").fill_null([]),
        "commonest caption": looked_up(pl.Series([commonest] * len(hidden)), lemmas, "caption"),
        "nearest in time": hidden["neighbour"].fill_null([]),
    }
    if pictures := dense(seen["picture"]).shape[1]:
        nearest = (dense(hidden["picture"], pictures) @ dense(seen["picture"]).T).argmax(axis=1)
        guesses["nearest picture"] = seen["terms"].gather(nearest)
    guesses["summarize"] = looked_up(offered, lemmas, "caption")

    true, guess = pl.col("true_terms"), pl.col("guess")
    overlap = (
        2 * true.list.set_intersection(guess).list.len() / (true.list.len() + guess.list.len())
    )
    measures = [(method, "overlap", overlap) for method in guesses]
    measures.append(("summarize", "offered", guess.is_not_null().cast(pl.Float64)))
    return [
        hidden.with_columns(guess=guesses[method]).select(
            "user_id", method=pl.lit(method), metric=pl.lit(metric), value=value
        )
        for method, metric, value in measures
    ]


def _with_hidden_captions(contents: pl.DataFrame, seed: int) -> pl.DataFrame:
    share = min(HIDDEN_SHARE, MOST_HIDDEN / max(contents["caption"].count(), 1))
    drawn = pl.Series(np.random.default_rng(seed).random(len(contents)) < share)
    marked = contents.with_columns(
        is_hidden=pl.col("caption").is_not_null() & drawn, true_terms="terms"
    )
    return marked.with_columns(
        pl.when(~pl.col("is_hidden")).then(pl.col("caption", "sentence")),
        terms=pl.when("is_hidden").then("tag_terms").otherwise("terms"),
    )


def _likeliest_events(fitted: Fitted, photos: pl.DataFrame) -> pl.Series:
    """A photo's decoded event or, if nothing tells of one, the best by eq. 5 among the others'."""
    model, settings = fitted.decoder.model, fitted.topic.settings
    links = fitted.topic.frame("event_links")
    local, overall = np.zeros((2, len(model.ids), len(model.ids)))
    cells = model.ids.searchsorted(links["source_id"]), model.ids.searchsorted(links["target_id"])
    local[cells], overall[cells] = links["transition"], links["precedence"]

    likeliest = []
    for album in photos.select("album", "event_id").partition_by("album"):
        event = model.ids.searchsorted(album["event_id"])
        has = np.eye(len(model.ids))[event]
        before, after = has.cumsum(axis=0) - has, has[::-1].cumsum(axis=0)[::-1] - has
        scores = settings.order_weight / len(album) * (before @ overall + after @ overall.T)
        scores[1:] += settings.transition_weight * local[event[:-1]]
        scores[:-1] += settings.transition_weight * local.T[event[1:]]
        # Among equals, the largest event.
        scores += 1e-6 * model.sizes / model.sizes.sum()
        likeliest.append(np.where(event == MISC, scores.argmax(axis=1), event))
    return pl.Series(model.ids[np.concatenate(likeliest)])


def _nearest_in_time() -> pl.Expr:
    """The lemmas of the album's nearest photo that still has a caption."""
    shown = pl.when(pl.col("caption").is_not_null()).then(pl.struct("taken_at", "terms"))
    before, after = (
        shown.forward_fill().over("album").struct,
        shown.backward_fill().over("album").struct,
    )
    is_after = after["taken_at"] - pl.col("taken_at") < pl.col("taken_at") - before["taken_at"]
    return pl.coalesce(pl.when(is_after).then(after["terms"]), before["terms"], after["terms"])
