"""compare_moves, compare_visits and codeword_stats, on generated people whose habits are known."""

from datetime import datetime, timedelta

import numpy as np
import polars as pl
import pytest
from scipy.stats import fisher_exact

from storyline import connect
from storyline.errors import StorylineError
from tests.graphs.outings import build, outings

SHARES = np.array([0.45, 0.25, 0.15, 0.1, 0.04, 0.01])
MACROS = ["compare_moves", "compare_visits"]
BY_CHANCE = ["weekday", "year", "part of day", "locals"]


def town(seed, people=400):
    """People have habits of their own. Only from the pier, and only in summer, do they differ."""
    random, rows = np.random.default_rng(seed), []
    for user in range(people):
        habits = random.dirichlet(3 * SHARES, 2)
        for day in random.choice(1095, min(random.zipf(1.7), 30), replace=False):
            at = datetime(2015, 1, 1, random.choice([1, 9, 14, 20])) + timedelta(days=int(day))
            source = random.integers(2)
            target = f"stop {random.choice(len(SHARES), p=habits[source])}"
            if source and at.month in (6, 7, 8) and random.random() < 0.5:
                target = "lido"
            rows += [
                (f"{seed}-{user}", at, ["gate", "pier"][source]),
                (f"{seed}-{user}", at + timedelta(minutes=9), target),
            ]
    photos = pl.DataFrame(rows, ["user_id", "taken_at", "place"], orient="row")
    return photos.with_columns(photo_id=pl.format("{} {}", "user_id", "taken_at"))


@pytest.fixture(scope="module")
def compared(tmp_path_factory):
    """`north` comes in two loads. `south` is one load, with a latitude."""
    with connect(tmp_path_factory.mktemp("compared") / "town.duckdb") as database:
        database.load(town(0), topic="north", codeword="place")
        database.load(town(1, 100), topic="north", codeword="place")
        database.load(town(2).with_columns(lat=-33.9, lon=18.4), topic="south", codeword="place")
        database.build()
        yield database


def test_a_planted_seasonal_difference_is_flagged_in_either_hemisphere(compared):
    for topic, season in {"north": "summer", "south": "winter"}.items():
        moves = compared.sql("FROM compare_moves($topic, \"by\" := 'season')", topic=topic)
        flagged = moves.filter("is_different")
        assert set(flagged["source"]) == {"pier"}
        assert flagged.filter(group_name=season, target="lido")["share"].item() > 0.35
        visits = compared.sql("FROM compare_visits($topic, 'season')", topic=topic)
        assert visits.filter(group_name=season, label="lido")["is_different"].item()


def test_shares_give_each_person_one_vote_and_intervals_cover(compared):
    moves = compared.sql("FROM moves WHERE topic = 'north'").with_columns(
        group_name=pl.col("moved_at").dt.strftime("%B")
    )
    crowd = ["group_name", "source"]
    expected = (
        moves.with_columns(
            vote=1 / pl.len().over(*crowd, "user_id"), all=pl.col("user_id").n_unique().over(crowd)
        )
        .group_by(*crowd, "target", "all")
        .agg(votes=pl.col("vote").sum(), people=pl.col("user_id").n_unique())
    )
    table = compared.sql("FROM compare_moves('north', 'month')")
    both = table.join(expected, on=[*crowd, "target"])
    assert len(both) == len(expected) == len(table.filter(pl.col("users") > 0))
    np.testing.assert_allclose(both["share"], both["votes"] / both["all"])
    assert both["users", "source_users"].rows() == both["people", "all"].rows()
    bounds = table.filter(source="gate")["target", "low", "high"].rows()
    assert np.mean([low <= SHARES[int(to[-1])] <= high for to, low, high in bounds]) >= 0.9


def test_groups_that_are_dealt_by_chance_are_seldom_flagged(compared):
    """Each round gives every person's outings another shift in time, and so other groups."""
    flags = []
    with connect(compared.path.with_name("shuffled.duckdb")) as database:
        for round_ in range(3):
            shift = pl.duration(hours=(pl.col("user_id").hash(round_) % 9000).cast(pl.Int64))
            photos = town(10 + round_).with_columns(pl.col("taken_at") + shift)
            database.load(photos, topic=f"t{round_}", codeword="place")
        database.build()
        for macro in MACROS:
            flags += (
                database.sql(
                    f"""SELECT bool_or(is_different)
                FROM topics, unnest($kinds) AS kinds (kind), {macro}(topic, kind)
                GROUP BY topic, kind""",
                    kinds=["season", "month", *BY_CHANCE],
                )
                .to_series()
                .to_list()
            )
    assert len(flags) == 36 and np.mean(flags) <= 0.1


def test_p_values_are_close_to_fishers(database):
    counts = {"B": (30, 12), "C": (9, 25), "D": (6, 0), "E": (15, 13)}
    walks = [
        (f"{hour}{target}{user}", hour, f"A{target}")
        for target, sizes in counts.items()
        for hour, size in zip((9, 20), sizes, strict=True)
        for user in range(size)
    ]
    build(database, outings(*walks))
    table = database.sql("FROM compare_moves('walks', 'Part of the day')")
    for row in table.filter(group_name="morning").to_dicts():
        early, late = counts[row["target"]]
        exact = fisher_exact([[early, 60 - early], [late, 50 - late]]).pvalue
        assert row["rest_share"] == pytest.approx(late / 50)
        assert 0.6 < row["p_value"] / exact < 1.6


def test_loads_and_locals_are_groups_of_people(compared):
    def sizes(by):
        query = "SELECT DISTINCT group_name, group_users FROM compare_visits('north', $by)"
        return dict(compared.sql(query, by=by).rows())

    days = pl.concat([town(0), town(1, 100)]).group_by("user_id").agg(pl.len() // 2)["len"]
    assert sizes("load") == {"1": 400, "2": 100}
    assert sizes("locals") == {"locals": (days >= 5).sum(), "visitors": (days < 5).sum()}


@pytest.mark.parametrize("macro", MACROS)
def test_a_mistake_is_named(compared, macro):
    for arguments, message in {
        "'north', 'seson'": "Cannot compare by 'seson'. Try 'season'",
        "'nort', 'season'": "no topic 'nort'",
        "'north', 'season', descriptor := 'text'": "no descriptor 'text'",
    }.items():
        with pytest.raises(StorylineError, match=message):
            compared.sql(f"SELECT count(*) FROM {macro}({arguments})")


def test_codeword_stats_count_people_and_bound_the_stay(database):
    walks = [
        ("a", 9, "ABBC"),
        ("b", 9, "ABBBC"),
        ("c", 14, "ABBBBC"),
        ("d", 9, "BC"),
        ("e", 9, "B"),
    ]
    dates_only = outings(("f", 0, "DE"), pause=0)
    build(database, pl.concat([outings(*walks, *[("keen", 17, "B")] * 9), dates_only]))
    stats = {row.pop("label"): row for row in database.sql("FROM codeword_stats").to_dicts()}
    expected = {
        "users": 6, "visits": 14, "starts": 1, "ends": 0, "busiest_hour": 9, "busiest_month": 1,
        "min_stay_minutes": 40, "max_stay_minutes": 80, "stay_users": 3,
    }  # fmt: skip
    assert {name: stats["B"][name] for name in expected} == expected
    assert (stats["C"]["ends"], stats["C"]["min_stay_minutes"]) == (4, None)
    assert (stats["D"]["starts"], stats["D"]["ends"], stats["D"]["busiest_hour"]) == (0, 0, None)


def test_real_people_in_shuffled_groups_are_seldom_flagged(database, real_data):
    database.load(real_data / "places" / "edinburgh.csv", topic="edinburgh", codeword="place")
    database.build()
    choices = {"moves": ("source_id", "target_id"), "visits": ("0", "codeword_id")}
    flags = [
        database.sql(
            f"""WITH dealt AS (
                SELECT user_id, {context} AS context, {choice} AS choice,
                    md5_number(user_id || ' {seed}') % {2 + seed % 6} AS group_id
                FROM {relation}
            )
            SELECT bool_or(is_different) FROM _internal.compare_groups('dealt')"""
        ).item()
        for relation, (context, choice) in choices.items()
        for seed in range(20)
    ]
    assert np.mean(flags) <= 0.1
