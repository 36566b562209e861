import numpy as np
import polars as pl
import pytest

from storyline.database.files import open_database
from storyline.demo.generator import generate
from storyline.pipeline.topic import Topic
from storyline.recommending.model import read_chains
from storyline.runtime.resources import Resources
from tests.recommending.walks import built, walks
from tests.results import assert_sound

EDGE = ["minute", "lag", "source_id", "target_id"]


def test_the_published_estimate_is_each_edges_share_of_the_kernel_weighted_transitions(database):
    database.load(generate(500).photos.drop("activity"), topic="t")
    database.build(settings={"preset": "paper", "markov_order": 2, "time_step": 240})
    bandwidth = database.sql("SELECT (settings->>'bandwidth')::DOUBLE FROM builds").item()
    edges = database.sql("FROM storyline_edges")
    photos = database.sql(
        "SELECT stream_id, position, photos.taken_at, codeword_id, weight "
        "FROM stream_photos JOIN photos USING (photo_id) JOIN photo_codewords USING (photo_id)"
    )
    pairs = photos.join(photos, on="stream_id", suffix="_later").select(
        lag=(pl.col("position_later") - pl.col("position")).cast(pl.Int32),
        source_id="codeword_id",
        target_id="codeword_id_later",
        product=pl.col("weight") * pl.col("weight_later"),
        quarter=pl.col("taken_at_later").dt.epoch("s") % 86_400 // 900 * 15 + 7,
    )
    apart = (pl.col("quarter") - pl.col("minute")).abs()
    kernel = (-((pl.min_horizontal(apart, 1440 - apart) / bandwidth) ** 2) / 2).exp()
    counts = (
        edges.join(pairs, on=EDGE[1:]).group_by(EDGE).agg(count=(kernel * pl.col("product")).sum())
    )
    total = pl.col("count").sum().over("minute", "lag", "source_id", "target_descriptor")
    expected = edges.join(counts, on=EDGE).with_columns(share=pl.col("count") / total)
    assert len(expected) == len(edges)
    assert set(edges["lag"]) == {1, 2}
    assert (edges["source_descriptor"] != edges["target_descriptor"]).any()
    np.testing.assert_allclose(expected["probability"], expected["share"], atol=1e-6)
    assert_sound(database)


def test_predict_uses_the_probabilities_of_storyline_edges(seaside):
    edges = seaside.sql("FROM storyline_edges WHERE source_id != target_id")
    with open_database(seaside.path, Resources()) as file, Topic(file, "seaside") as topic:
        [chain] = read_chains(topic).values()
    for (minute, source), row in edges.group_by("minute", "source"):
        moves = chain.moves(minute, None).backward(np.eye(chain.size))[chain.labels.index(source)]
        kept = moves[[chain.labels.index(target) for target in row["target"]]]
        chances = row["probability"] / row["probability"].sum()
        np.testing.assert_allclose(chances, kept / kept.sum(), atol=1e-6)


def test_an_evening_branch_shows_through_the_shrinkage(seaside):
    edge = seaside.sql("FROM storyline_edges").filter(source="beach", target="bonfire")
    bonfire = dict(edge.select("minute", "move_probability").rows())
    assert bonfire[20 * 60] > 0.6
    assert bonfire.get(13 * 60, 0) < 0.05


def test_the_summary_has_the_planted_moves(seaside):
    summary = seaside.sql("FROM storyline_summary")
    likely = summary.filter(pl.col("move_probability") > 0.05)
    planted = generate(10).story.edges
    assert len(set(likely.select("source", "target").rows()) ^ planted) <= 0.1 * len(planted)


def test_one_busy_user_does_not_outweigh_the_crowd(database):
    crowd = [f"u{user}: gate hall" for user in range(8)]
    built(database, walks(*crowd, "friend: gate pond", *["busy: gate pond"] * 200))
    chances = dict(database.sql("SELECT target, move_probability FROM storyline_summary").rows())
    assert chances["hall"] > 1.5 * chances["pond"]


def test_a_users_limit_keeps_their_proportions(database):
    habits = ["gate hall"] * 9 + ["gate pond"] * 2
    built(database, walks(*(f"u{user}: {habit}" for user in range(10) for habit in habits)))
    chances = dict(database.sql("SELECT target, move_probability FROM storyline_summary").rows())
    assert chances["hall"] == pytest.approx(9 / 11, abs=0.02)


def test_a_personal_graph_for_a_stranger_is_the_crowds(database):
    built(
        database,
        walks(*(f"u{user}: gate gate {'hall' if user % 3 else 'pond'}" for user in range(12))),
    )
    database.personalize(for_user="u1")
    query = "SELECT minute, source, target, round(probability, 9) FROM {} ORDER BY ALL"
    crowd = database.sql(query.format("storyline_edges"))
    assert len(crowd)
    assert database.sql(query.format("personal_edges")).equals(crowd)


def test_an_edge_from_two_photos_back_decides_the_next_move(database):
    routes = ["north hub park"] * 20 + ["south hub pier"] * 30
    built(database, walks(*(f"u{user}: {route}" for user, route in enumerate(routes))))

    def after_north():
        found = database.predict(walks("new: north hub ."), top=5)
        return found.filter(pl.col("codeword") != "hub")["codeword"][0]

    assert after_north() == "pier"
    database.build(settings={"markov_order": 2})
    assert after_north() == "park"
