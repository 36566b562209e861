"""The stored counts, weights and coefficients against their definitions, computed densely."""

from collections import Counter, defaultdict
from itertools import pairwise

import numpy as np
import polars as pl
import pytest

from storyline import connect
from storyline.demo.generator import generate
from storyline.errors import StorylineError
from storyline.settings import Settings
from tests.graphs import oracle

DEFAULTS = dict.fromkeys(["preset", "markov_order", "gap_model", "gap_scale"])


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """Soft codes of two descriptors, some photos without text, and some equal times."""
    photos = generate(500, users=25).photos.with_columns(pl.col("taken_at").dt.truncate("5m"))
    with connect(tmp_path_factory.mktemp("graphs") / "soft.duckdb") as database:
        database.load(photos, topic="soft")
        database.load(generate(60, seed=1).photos, topic="other", codeword="activity")
        database.build(settings={"codewords": 6, "time_step": 480})
        yield database


def descriptors(database):
    codewords = database.sql("FROM codewords WHERE topic = 'soft'")
    by_id = np.full(codewords["codeword_id"].max() + 1, "", object)
    by_id[codewords["codeword_id"]] = codewords["descriptor"]
    return by_id


def streams(database):
    """Each stream's photos in order, with their codes as dense vectors."""
    width = len(descriptors(database))
    vectors, tops = defaultdict(lambda: np.zeros(width)), defaultdict(dict)
    for code in database.sql("FROM photo_codewords WHERE topic = 'soft'").to_dicts():
        vectors[code["photo_id"]][code["codeword_id"]] = code["weight"]
        if code["rank"] == 1:
            tops[code["photo_id"]][code["descriptor"]] = code["codeword_id"]
    found = defaultdict(list)
    for row in database.sql("FROM stream_photos WHERE topic = 'soft' ORDER BY position").to_dicts():
        row["minute"] = 60 * row["taken_at"].hour + row["taken_at"].minute
        row["x"], row["tops"] = vectors[row["photo_id"]], tops[row["photo_id"]]
        found[row["stream_id"]].append(row)
    return list(found.values())


def ordered_steps(database):
    """(the photos before, latest first; a photo), where the photo is later than the last one."""
    return [
        (stream[at - 1 :: -1], stream[at])
        for stream in streams(database)
        for at in range(1, len(stream))
        if stream[at]["taken_at"] > stream[at - 1]["taken_at"]
    ]


def people_by_step(database, lags=1):
    """By lag, source and target: who stayed there, or had that on top before a move's arrival."""
    width, people = len(descriptors(database)), defaultdict(set)
    moves = database.sql(
        "SELECT stream_id, moved_at, source_id, target_id FROM moves WHERE topic = 'soft'"
    )
    arrivals, families = defaultdict(list), descriptors(database)
    for before, photo in ordered_steps(database):
        arrivals[photo["stream_id"], photo["taken_at"]] = before[:lags]
        for lag, earlier in enumerate(before[:lags]):
            for stayed in {*earlier["tops"].values()} & {*photo["tops"].values()}:
                people[lag, stayed, stayed].add(photo["user_id"])
    owners = {stream[0]["stream_id"]: stream[0]["user_id"] for stream in streams(database)}
    for stream_id, moved_at, left, target in moves.rows():
        people[0, left, target].add(owners[stream_id])
        for lag, earlier in enumerate(arrivals[stream_id, moved_at]):
            for source in {*earlier["tops"].values()} - {target}:
                if lag or families[source] != families[target]:
                    people[lag, source, target].add(owners[stream_id])
    counts = np.zeros((lags, width, width), int)
    for cell, users in people.items():
        counts[cell] = len(users)
    return counts


def test_transition_counts(built):
    built.build("soft", settings=DEFAULTS)
    pairs = [pair for stream in streams(built) for pair in pairwise(stream)]
    counts = sum(np.outer(first["x"], second["x"]) for first, second in pairs)
    users = people_by_step(built)
    stored = built.sql("FROM transition_counts WHERE topic = 'soft'")
    assert len(ordered_steps(built)) < len(pairs)
    assert stored["count"].sum() == pytest.approx(counts.sum())
    np.testing.assert_allclose(stored["count"], counts[stored["source_id"], stored["target_id"]])
    assert (stored["users"].to_numpy() == users[0, stored["source_id"], stored["target_id"]]).all()


@pytest.mark.parametrize("minute", [10, 725, 1440])
def test_kernel_weights(built, minute):
    photos = [photo for _, photo in ordered_steps(built)]
    kernel = oracle.clock(np.array([photo["minute"] for photo in photos]), minute, 90)
    expected = dict(zip([each["photo_id"] for each in photos], kernel / kernel.sum(), strict=True))
    found = built.sql("SELECT photo_id, weight FROM kernel_weights('soft', $at)", at=minute)
    assert dict(found.iter_rows()) == pytest.approx(expected)


def test_kernel_weights_refuses_what_is_not_there(built):
    with pytest.raises(StorylineError, match="no topic 'sofa'"):
        built.sql("FROM kernel_weights('sofa', 600)")
    with pytest.raises(StorylineError, match="0 to 1440"):
        built.sql("FROM kernel_weights('soft', 1500)")


def votes(steps):
    def habits(before, photo):
        earlier, later = before[0]["tops"], photo["tops"]
        shared = earlier.keys() & later.keys()
        return [(photo["user_id"], earlier[each], earlier[each] == later[each]) for each in shared]

    counts = Counter(habit for step in steps for habit in habits(*step))
    logs = [[np.log(min(1, 3 / counts[habit])) for habit in habits(*step)] or [0] for step in steps]
    return np.exp([np.mean(each) for each in logs])


@pytest.mark.parametrize(
    "chosen",
    [{}, {"preset": "paper"}, {"markov_order": 2, "gap_model": "rayleigh", "gap_scale": 30}],
)
def test_stored_coefficients_equal_scikit_learns(built, chosen):
    built.build("soft", settings={**DEFAULTS, **chosen})
    settings, steps = Settings.resolve(chosen), ordered_steps(built)

    def scaled(before, photo, lag):
        if lag >= len(before):
            return 0 * photo["x"]
        gap = (photo["taken_at"] - before[lag]["taken_at"]).seconds / 60 / settings.gap_scale
        is_rayleigh = settings.gap_model == "rayleigh"
        return before[lag]["x"] * (gap * np.exp(-(gap**2) / 2) if is_rayleigh else np.exp(-gap))

    lags = range(settings.markov_order)
    x = np.array([np.concatenate([scaled(*step, lag) for lag in lags]) for step in steps])
    y = np.array([photo["x"] for _, photo in steps])
    theirs = oracle.graph(
        x,
        y,
        np.array([before[0]["x"] for before, _ in steps]),
        descriptors(built),
        votes(steps) if settings.limit_users else np.ones(len(steps)),
        oracle.clock(np.array([photo["minute"] for _, photo in steps]), 960, settings.bandwidth),
        np.array([photo["user_id"] for _, photo in steps]),
        settings.lasso_penalty,
        settings.branch_share,
        settings.edge_users,
        settings.joint_lasso,
    )
    theirs *= np.concatenate(people_by_step(built, len(lags))) >= settings.edge_users
    edges = built.sql("FROM storyline_edges WHERE topic = 'soft' AND minute = 960")
    ours = np.zeros_like(theirs)
    rows = (edges["lag"] - 1) * y.shape[1] + edges["source_id"]
    ours[rows, edges["target_id"]] = edges["coefficient"]
    assert set(edges["lag"]) == {lag + 1 for lag in lags}
    np.testing.assert_allclose(ours, theirs, atol=1e-6)
