"""Summaries against the photos that people chose (section 6.3.1): the share that both have."""

from collections.abc import Callable, Iterator
from functools import partial

import polars as pl

from storyline.evaluation.albums import folds
from storyline.evaluation.experiment import Experiment
from storyline.evaluation.scores import Score, mean_scores
from storyline.evaluation.truth import read_truth
from storyline.events.contents import contents_of
from storyline.events.model import MISC
from storyline.events.summaries import evenly_spaced, event_sizes, summarise, with_pictures
from storyline.pipeline.workspace import fit

Method = tuple[str, pl.DataFrame, Callable[[pl.DataFrame, int], pl.DataFrame]]


def score(experiment: Experiment) -> list[Score]:
    truth = read_truth(experiment, ("person", "chooser", "annotator"), is_optional=True).unique()
    cases = []
    for method, contents, pick in _methods(experiment, truth):
        for (_album,), album in contents.group_by("album", maintain_order=True):
            choices = truth.join(album, on="photo_id", how="semi").group_by("value").agg("photo_id")
            for (budget,), people in choices.group_by(budget=pl.col("photo_id").list.len()):
                picked = pick(album, budget)["photo_id"].implode()
                shares = people["photo_id"].list.eval(pl.element().is_in(picked)).list.mean()
                cases += [(method, album["user_id"][0], share) for share in shares]
                if method == "album alone":
                    cases += [("random", album["user_id"][0], budget / len(album))] * len(people)
    frame = pl.DataFrame(cases, schema=["method", "user_id", "value"], orient="row")
    return mean_scores(frame.with_columns(metric=pl.lit("share")), experiment.topic.settings.seed)


def _methods(experiment: Experiment, truth: pl.DataFrame) -> Iterator[Method]:
    """Each method's name, the albums as it labels them, and how it picks from one."""
    is_judged = pl.col("photo_id").is_in(truth["photo_id"].implode()).any().over("album_id")
    owners = experiment.topic.frame("topic_photo_owners")
    # Events are learned from other people, so one person's albums can only be taken alone.
    for fold in folds(experiment) if owners["user_id"].n_unique() > 1 else ():
        contents = fold.contents.filter(is_judged).with_columns(album=pl.col("album").rle_id())
        if contents.is_empty():
            continue
        contents = with_pictures(fold.test, contents)
        for method, events in {"storyline": None, "paper": "paper", "k-means": "kmeans"}.items():
            with fold.fitted(events) as fitted:
                labelled = fitted.nearest if method == "k-means" else fitted.decode
                fit(fitted.topic, "events")
                sizes = event_sizes(fitted.topic, contents)
                is_published = fitted.topic.settings.event_method == "paper" or method == "k-means"
                pick = partial(summarise, sizes=sizes, as_published=is_published)
                yield method, labelled(contents), pick

    judged_users = owners.join(truth, on="photo_id", how="semi")["user_id"].unique().sort()
    for user_id in judged_users:
        with experiment.side(owners.filter(user_id=user_id)["photo_id"]) as alone:
            fit(alone, "album_members", "album_contents", "thumbnails")
            members = alone.frame("album_members").filter(is_judged)
            contents = with_pictures(alone, contents_of(alone, members))
        contents = contents.with_columns(event_id=MISC, score=0.0)
        yield "album alone", contents, partial(summarise, sizes={})
        yield "every k-th", contents, lambda album, n: album[evenly_spaced(len(album), n)]
