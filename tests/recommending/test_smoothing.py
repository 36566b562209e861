"""The priors and the smoothing against their definitions, computed densely from the photos."""

from datetime import datetime, timedelta
from itertools import product

import numpy as np
import polars as pl
import pytest

from storyline import connect
from tests.graphs.oracle import clock

PLACES, NEAREST, FAR, USERS, LIMIT = 46, 40, 1000, 30, 3
RANDOM = np.random.default_rng(0)
LAT, LON = 47 + RANDOM.uniform(0, 0.04, PLACES), 9 + RANDOM.uniform(0, 0.06, PLACES)
_lat, _lon = np.radians(LAT), np.radians(LON)
POINTS = 6371 * np.c_[np.cos(_lat) * np.cos(_lon), np.cos(_lat) * np.sin(_lon), np.sin(_lat)]
KM = np.linalg.norm(POINTS[:, None] - POINTS, axis=2)
OTHERS = 1 - np.eye(PLACES)


def outings():
    """People prefer near places, leave after long pauses, and head for place 0 in the evening."""
    random = np.random.default_rng(1)
    for day in range(200):
        user, place = max(random.integers(-15, USERS), 0), random.integers(PLACES)
        at = datetime(2020, 1, 1, random.choice([9, 19])) + timedelta(days=2 * day)
        for _ in range(14):
            yield day, user, at, place
            gap = int(np.exp(random.uniform(1, 7.5)))
            at += timedelta(seconds=gap)
            if random.random() < gap / (gap + 60):
                pull = OTHERS[place] / (KM[place] + 0.1) ** 2
                pull[0] *= 100 if at.hour >= 19 else 1
                place = random.choice(PLACES, p=pull / pull.sum())


PHOTOS = pl.DataFrame(list(outings()), ["day", "user_id", "taken_at", "place"], orient="row")
STEPS = PHOTOS.select(
    user="user_id",
    source=pl.col("place").shift().over("day"),
    target="place",
    gap=pl.col("taken_at").diff().over("day").dt.total_seconds(),
    minute=pl.col("taken_at").dt.epoch("s") // 60 % 1440,
).drop_nulls()
USER, SOURCE, TARGET, GAP, MINUTE, WEIGHT = (
    column.to_numpy()
    for column in STEPS.filter(pl.col("source") != pl.col("target")).with_columns(
        weight=pl.min_horizontal(1, LIMIT / pl.len().over("user", "source"))
    )
)


def summed(values):
    cells = np.bincount(SOURCE * PLACES + TARGET, values, PLACES**2)
    return cells.reshape(PLACES, PLACES)


COUNTS, LOG_GAPS = summed(WEIGHT), summed(WEIGHT * np.log(GAP + 10))
TRAFFIC = COUNTS.sum(axis=0) + COUNTS.sum(axis=1) + 1
POPULARITY = TRAFFIC / TRAFFIC.sum()


def priors():
    """Each move's chance before its own counts are seen, and its usual log gap."""
    is_near = np.sort(KM, axis=1)[:, NEAREST, None] >= KM
    bands = np.where(is_near, np.round(2 * np.log2(KM + 0.05)), FAR)
    by_popularity = COUNTS.sum(axis=1)[:, None] * OTHERS * POPULARITY / (1 - POPULARITY[:, None])
    lifts, usual = np.zeros_like(KM), np.zeros_like(KM)
    for band in np.unique(bands):
        alike = np.abs(bands - band) <= 1
        moves, mean = COUNTS[alike].sum() + 2, LOG_GAPS.sum() / COUNTS.sum()
        lifts[bands == band] = moves / (by_popularity[alike].sum() + 2)
        usual[bands == band] = (LOG_GAPS[alike].sum() + 2 * mean) / moves
    prior = OTHERS * POPULARITY * lifts
    log_gaps = (LOG_GAPS + LOG_GAPS.T + 5 * usual) / (COUNTS + COUNTS.T + 5)
    return prior / prior.sum(axis=1, keepdims=True), log_gaps


def all_day(counts, prior, reverse, strength):
    both = counts + reverse * counts.T
    return (both + strength * prior) / (both.sum(axis=1, keepdims=True) + strength)


def held_out(prior, reverse, strength):
    """The chance of each move without its user's moves."""
    chances = np.zeros(len(USER))
    for user in range(USERS):
        own = summed(WEIGHT * (user == USER))
        without = prior * (1 - (own.sum(axis=0) + own.sum(axis=1)) / TRAFFIC)
        graph = all_day(COUNTS - own, without, reverse, strength)
        chances[user == USER] = graph[SOURCE, TARGET][user == USER]
    return chances


def timed(chances, bandwidth, shrinkage):
    cases, others = np.nonzero((SOURCE[:, None] == SOURCE) & (USER[:, None] != USER))
    votes = WEIGHT[others] * clock(MINUTE[cases], MINUTE[others] // 15 * 15 + 7, bandwidth)
    agreeing = np.bincount(cases, votes * (TARGET[cases] == TARGET[others]), len(USER))
    return (agreeing + shrinkage * chances) / (np.bincount(cases, votes, len(USER)) + shrinkage)


def likeliest(chances_under, *grids):
    return max(product(*grids), key=lambda choice: WEIGHT @ np.log(chances_under(*choice)))


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    """Reads a table of the built topic, with places in place of codeword ids."""
    photos = PHOTOS.with_columns(lat=LAT[PHOTOS["place"]], lon=LON[PHOTOS["place"]])
    with connect(tmp_path_factory.mktemp("smoothing") / "town.duckdb") as database:
        database.load(photos.with_row_index("photo_id"), topic="town", codeword="place")
        database.build()
        places = dict(database.sql("SELECT codeword_id, label::INTEGER FROM codewords").rows())
        ids = pl.selectors.by_name("codeword_id", "source_id", "target_id", require_all=False)
        yield lambda name: database.sql(f"FROM {name}").with_columns(ids.replace_strict(places))


def test_the_smoothing_is_the_likeliest_for_held_out_users(stored):
    prior, log_gaps = priors()
    reverse, strength = likeliest(
        lambda *choice: held_out(prior, *choice),
        [0, 0.1, 0.3, 0.6, 1],
        [0.5, 1, 2, 5, 10, 20, 40, 80],
    )
    chances = held_out(prior, reverse, strength)
    bandwidth, shrinkage = likeliest(
        lambda *choice: timed(chances, *choice), [1440, 240, 120, 60, 30], [1, 3, 10, 30, 100, 300]
    )
    errors = np.log(GAP + 10) - log_gaps[SOURCE, TARGET]
    chosen = stored("_internal.chain_smoothing").drop("topic", "descriptor").row(0, named=True)
    assert chosen == pytest.approx(
        {
            "reverse_weight": reverse,
            "prior_strength": strength,
            "bandwidth": bandwidth,
            "shrinkage": shrinkage,
            "log_gap": LOG_GAPS.sum() / COUNTS.sum(),
            "log_gap_spread": np.sqrt(np.average(errors**2, weights=WEIGHT)),
        }
    )
    assert bandwidth < 1440, "the evening differs"


def test_links_are_counts_shrunk_toward_a_prior_that_favours_near_places(stored):
    prior, log_gaps = priors()
    chosen = stored("_internal.chain_smoothing").select("reverse_weight", "prior_strength").row(0)
    links = stored("_internal.chain_links")
    cells = (links["source_id"], links["target_id"])
    np.testing.assert_allclose(links["probability"], all_day(COUNTS, prior, *chosen)[cells])
    np.testing.assert_allclose(links["log_gap"], log_gaps[cells])
    lifts = (prior / POPULARITY)[OTHERS > 0]
    assert lifts[KM[OTHERS > 0] < 0.5].mean() > 5 * lifts[KM[OTHERS > 0] > 3].mean()


def test_leaving_depends_on_the_gap_and_on_the_place(stored):
    weight = STEPS.select(pl.min_horizontal(1, 15 * LIMIT / pl.len().over("user", "source")))
    steps, source = weight.to_series().to_numpy(), STEPS["source"].to_numpy()
    left = steps * (source != STEPS["target"].to_numpy())
    octaves = np.round(np.log2(STEPS["gap"].to_numpy())).astype(int)
    closeness = np.exp(-((np.arange(18)[:, None] - octaves) ** 2))
    overall = (left.sum() + 0.5) / (steps.sum() + 1)
    leaving = (closeness @ left + overall) / (closeness @ steps + 1)
    np.testing.assert_allclose(stored("_internal.chain_gaps").sort("octave")["leaving"], leaving)

    photos, seen, expected = (
        np.bincount(source, w) for w in (steps, left, steps * leaving[octaves])
    )
    odds_ratios = (seen + 5) / (photos - seen + 5) / ((expected + 5) / (photos - expected + 5))
    nodes = stored("_internal.chain_nodes").sort("codeword_id")
    np.testing.assert_allclose(nodes["odds_ratio"], odds_ratios)
    np.testing.assert_allclose(nodes["staying"], 1 - (seen + 2 * overall) / (photos + 2))
    np.testing.assert_allclose(nodes["popularity"], POPULARITY)


def test_an_edges_chance_is_its_timed_count_shrunk_toward_the_whole_day(stored):
    chosen = stored("_internal.chain_smoothing").row(0, named=True)
    graph = all_day(COUNTS, priors()[0], chosen["reverse_weight"], chosen["prior_strength"])
    evidence = summed(WEIGHT * clock(1200, MINUTE // 15 * 15 + 7, chosen["bandwidth"]))
    edges = stored("storyline_edges WHERE minute = 1200 AND source_id != target_id")
    weights = (evidence + chosen["shrinkage"] * graph)[edges["source_id"], edges["target_id"]]
    shares = edges.with_columns(weight=weights).select(
        pl.col("probability", "weight") / pl.col("probability", "weight").sum().over("source_id")
    )
    assert len(shares) > PLACES
    np.testing.assert_allclose(shares["probability"], shares["weight"])
