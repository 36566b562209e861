import sys
from importlib.util import find_spec

import numpy as np
import polars as pl
import pytest

from storyline.database.files import open_database
from storyline.demo.generator import generate
from storyline.demo.pictures import draw
from storyline.errors import StorylineError
from storyline.evaluation import trials
from storyline.evaluation.experiment import Experiment
from storyline.evaluation.scores import mean_scores, statistic_score
from storyline.pipeline.topic import Topic
from storyline.runtime.resources import Resources
from tests.recommending.walks import walks


def by_method(scores, metric):
    return dict(scores.filter(metric=metric).select("method", "value").rows())


def test_every_user_is_held_out_once_and_never_trained_on(built_seaside):
    with open_database(built_seaside, Resources()) as file:
        owners = dict(file.execute("SELECT photo_id, user_id FROM photos"))
        splits = list(Experiment(Topic(file, "seaside"), folds=4).splits())
        [reseeded] = Experiment(Topic(file, "seaside", {"seed": 1}), folds=1).splits()
    assert sorted(photo for split in splits for photo in split.test) == sorted(owners)
    for split in splits:
        assert {owners[p] for p in split.test}.isdisjoint(owners[p] for p in split.training)
    tested = len({owners[photo] for photo in reseeded.test})
    assert tested == pytest.approx(len(set(owners.values())) / 5, abs=1)


def test_intervals_resample_users_and_not_cases():
    values = np.random.default_rng(0).random(100)
    once = pl.DataFrame({"method": "m", "metric": "x", "user_id": range(100), "value": values})
    [score], [repeated] = mean_scores(once, 0), mean_scores(pl.concat([once] * 20), 0)
    assert score.value == pytest.approx(values.mean())
    assert score.high - score.low == pytest.approx(2 * 1.96 * values.std() / 10, rel=0.15)
    assert (repeated.low, repeated.high) == pytest.approx((score.low, score.high))
    general = statistic_score("m", "x", once["user_id"], lambda rows: values[rows].mean(), 0)
    assert (general.low, general.high) == pytest.approx((score.low, score.high), abs=0.02)


def test_personalised_beats_collective_and_scores_are_stored(seaside, monkeypatch):
    monkeypatch.setattr(trials, "MOST_PERSONAL_STREAMS", 20)
    scores = seaside.evaluate("moves", folds=1, personalized=True)
    accuracy, loss = by_method(scores, "accuracy"), by_method(scores, "log_loss")
    assert accuracy["storyline personalized"] > accuracy["storyline"] > accuracy["popular"]
    assert loss["storyline personalized"] < loss["storyline"]
    assert seaside.sql(f"SELECT {', '.join(scores.columns)} FROM evaluations").equals(scores)


def test_nothing_is_learned_from_held_out_users(database):
    """Each user has an order of their own, so only a leak could do better than chance."""
    random = np.random.default_rng(0)
    orders = [" ".join(random.permutation(list("abcdefghijkl"))) for _ in range(10)]
    photos = walks(*(f"u{user}: {order}" for user, order in enumerate(orders) for _ in range(5)))
    database.load(photos, topic="town", codeword="place")
    assert max(by_method(database.evaluate("moves", folds=2), "accuracy").values()) < 0.2


def test_filling_is_scored_beside_every_baseline_with_pictures(database, tmp_path):
    photos = generate(700, users=15, photos_per_visit=3).photos
    for scene in photos["activity"].unique():
        (tmp_path / f"{scene}.jpg").write_bytes(draw(scene, 0))
    photos.select(
        "photo_id", "user_id", "taken_at", "activity", image_path=pl.col("activity") + ".jpg"
    ).write_csv(tmp_path / "photos.csv")
    database.load(tmp_path / "photos.csv", codeword="activity")
    database.build()
    scores = database.evaluate("fill", folds=1)
    accuracy, psnr = by_method(scores, "accuracy"), by_method(scores, "psnr")
    methods = {"storyline", "storyline, no lasso", "paper", "paper, tuned", "stay", "nearest"}
    methods |= {"markov", "pagerank", "clustering"} | ({"hmm"} if find_spec("hmmlearn") else set())
    assert accuracy.keys() == psnr.keys() == methods
    assert accuracy["storyline"] > accuracy["stay"]
    assert psnr["storyline"] > psnr["stay"]


def test_staying_is_right_when_nobody_moves_and_hmmlearn_is_optional(database, cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "hmmlearn", None)
    photos = walks(*(f"u{user}: " + f"place{user % 2} " * 12 for user in range(10)))
    database.load(photos, topic="town", codeword="place")
    database.close()
    outcome = cli("evaluate", database.path, "next", "--folds", 1)
    assert "hmm" not in outcome.out and "[baselines]" in outcome.err
    accuracy = by_method(database.sql("FROM evaluations"), "accuracy")
    assert accuracy["stay"] == accuracy["storyline"] == accuracy["markov"] == 1


@pytest.mark.parametrize(
    ("outings", "task", "options", "message"),
    [
        (["u: a b"], "moves", {}, "one user"),
        (["u: a b", "v: a b"], "next", {"folds": 1}, "11 photos"),
        (["u: a b"], "nxet", {}, "'next'"),
        (["u: a b"], "segments", {}, "--truth"),
        (["u: a b"], "moves", {"folds": 0}, "folds"),
    ],
)
def test_what_cannot_be_scored_says_why(database, outings, task, options, message):
    database.load(walks(*outings), topic="town", codeword="place")
    with pytest.raises(StorylineError, match=message):
        database.evaluate(task, **options)
