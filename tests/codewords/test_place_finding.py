"""The search for places, on arrays. Positions are in metres on a plane."""

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import adjusted_rand_score
from sklearn.metrics.pairwise import haversine_distances

from storyline.codewords.locating import locate
from storyline.codewords.town_pins import town_pins
from storyline.solvers.places.finding import find_places
from storyline.solvers.places.globe import EARTH_RADIUS, pairs_within, search_tree
from storyline.solvers.places.groups import Groups, links
from storyline.solvers.places.words import Words, word_extents

SEEDS = st.integers(0, 9999)


def crowd(east, people, spread, *words, north=0, first=0, seed=0):
    """Three photos from each person. Every second person writes the words."""
    random = np.random.default_rng([seed, people, abs(east), abs(north)])
    return [
        (*random.normal((east, north), spread), person, words if person % 2 else ())
        for person in range(first, first + people)
        for _ in range(3)
    ]


def arrays(photos):
    positions = np.array([(east, north, 0) for east, north, _, _ in photos])
    cells, cell = np.unique((positions / 20).round() * 20, axis=0, return_inverse=True)
    person = np.unique([photo[2] for photo in photos], return_inverse=True)[1]
    entries = {(w, person[row], cell[row]) for row, photo in enumerate(photos) for w in photo[3]}
    uses = sorted({entry[:2] for entry in entries})
    words = Words(
        np.array([entry[2] for entry in sorted(entries)], dtype=int),
        np.array([uses.index(entry[:2]) for entry in sorted(entries)], dtype=int),
        np.unique([word for word, _ in uses], return_inverse=True)[1],
    )
    return cells, links(cell, person, (len(cells), person.max() + 1)), words, cell


def places_of(*crowds, most=1000):
    """Each photo's place, or -1 if no spot is within 500 m, and which crowd it came from."""
    cells, visitors, words, cell = arrays([photo for each in crowds for photo in each])
    found = find_places(cells, visitors, words, most, fewest=2)
    nearest = search_tree(cells[found.spots]).query(cells[cell], distance_upper_bound=500)[1]
    planted = np.arange(len(crowds)).repeat([len(each) for each in crowds])
    return np.append(found.place_of_spot, -1)[nearest], planted


@pytest.mark.parametrize("seed", range(3))
def test_sights_are_found_at_every_scale_in_one_dump(seed):
    squares = [crowd(east, 120, 25, seed=seed) for east in (0, 250, 500)]
    park = crowd(4000, 25, 110, seed=seed)
    far_cities = [crowd(east, 8, 40, seed=seed) for east in (300_000, 3_000_000)]
    found, planted = places_of(*squares, park, *far_cities)
    assert adjusted_rand_score(planted, found) > 0.97
    assert len(set(found)) == 6


def test_words_part_neighbours_that_make_one_hill():
    def count(*words):
        return len(set(places_of(crowd(0, 50, 50, *words[:1]), crowd(130, 44, 50, *words[1:]))[0]))

    assert (count(), count("opera", "palace")) == (1, 2)


def test_the_halves_of_one_sight_are_joined_by_its_name():
    others = [crowd(east, 80, 30, f"sight {east}", first=100) for east in (3000, 6000)]

    def count(*words):
        halves = crowd(0, 60, 25, *words), crowd(220, 50, 25, *words)
        return len(set(places_of(*halves, *others)[0]))

    assert (count(), count("garden")) == (4, 3)


def test_the_name_of_a_city_does_not_swallow_its_sights():
    sights = [crowd(east, 30, 25, "city", f"at {east}", first=east) for east in (0, 300, 600)]
    found, planted = places_of(*sights, crowd(500_000, 300, 25, "elsewhere", first=1000))
    assert adjusted_rand_score(planted, found) > 0.97


def test_one_person_makes_no_place_with_any_number_of_photos():
    home = [(9000 + row % 40, row // 40, 99, ("cat",)) for row in range(1000)]
    found, planted = places_of(crowd(0, 6, 30), home)
    assert (set(found[planted == 0]), set(found[planted == 1])) == ({0}, {-1})


def test_lone_walkers_in_the_country_share_areas():
    valleys = [
        [(east + 1200 * person, 0, person, ()) for person in range(3)] for east in (0, 30_000)
    ]
    found, planted = places_of(*valleys)
    assert found.min() == 0
    assert adjusted_rand_score(planted, found) == 1


def random_photos(seed):
    random = np.random.default_rng(seed)
    return [
        photo
        for _ in range(6)
        for photo in crowd(
            int(random.integers(3000)),
            int(random.integers(1, 15)),
            random.uniform(5, 300),
            *random.choice(list("abcdef"), 2),
            north=int(random.integers(3000)),
            first=int(random.integers(20)),
        )
    ]


@given(SEEDS, st.integers(2, 8))
def test_places_are_few_enough_shared_and_blind_to_who_is_who(seed, most):
    photos = random_photos(seed)
    cells, visitors, words, _ = arrays(photos)
    found = find_places(cells, visitors, words, most, fewest=2)
    assert set(found.place_of_spot) == set(range(len(found.peaks)))
    assert len(found.peaks) <= most
    nearest = search_tree(cells[found.spots]).query(cells)[1]
    for place in range(len(found.peaks)):
        assert len(set(visitors[found.place_of_spot[nearest] == place].indices)) >= 2
    renamed = [(east, north, -person, words) for east, north, person, words in photos]
    again = find_places(*arrays(renamed)[:3], most, fewest=2)
    np.testing.assert_equal(vars(again), vars(found))


@given(SEEDS)
def test_word_extents_match_medians_of_repeated_points(seed):
    cells, _, words, _ = arrays(random_photos(seed))
    middles, radii = word_extents(words, cells)
    cell_counts = np.bincount(words.uses)
    for word, (middle, radius) in enumerate(zip(middles, radii, strict=True)):
        own = words.word_of_use[words.uses] == word
        repeats = np.lcm.reduce(cell_counts) // cell_counts[words.uses[own]]
        points = cells[words.cells[own]].repeat(repeats, axis=0)
        assert middle.tolist() == np.quantile(points, 0.5, axis=0, method="lower").tolist()
        distances = np.linalg.norm(points - middle, axis=1)
        assert radius == pytest.approx(np.quantile(distances, 0.5, method="lower"), abs=0.01)


@given(SEEDS)
def test_climbing_matches_a_walk_to_the_nearest_higher_point(seed):
    random = np.random.default_rng(seed)
    points, ranks, reach = random.uniform(0, 900, (40, 3)), random.random(40), random.random(40)
    visitors = links(np.arange(40), random.integers(0, 9, 40), (40, 9))
    distances = np.linalg.norm(points[:, None] - points, axis=2).round(2)

    def top(point):
        higher = np.flatnonzero((ranks > ranks[point]) & (distances[point] <= 400 * reach[point]))
        return top(higher[distances[point, higher].argmin()]) if len(higher) else point

    tops = np.array([top(point) for point in range(40)])
    groups = Groups(np.arange(40), ranks, visitors)
    numbers = groups.climb(pairs_within(points, 400), ranks, 400 * reach)
    assert groups.peaks[numbers].tolist() == tops.tolist()
    people = [len(set(visitors.indices[tops == peak])) for peak in groups.peaks]
    assert groups.people.tolist() == people


@given(SEEDS, st.sampled_from([(48, 9), (-17, 180), (89.98, 0)]))
def test_locating_matches_great_circles_at_the_date_line_and_the_pole(seed, middle):
    random = np.random.default_rng(seed)
    degrees = random.uniform(-0.01, 0.01, (60, 2)) + middle
    degrees[:, 1] = (degrees[:, 1] + 180) % 360 - 180
    frame = pl.DataFrame(degrees, schema=["lat", "lon"]).with_columns(codeword_id=np.arange(60))
    radii = [200.0, 500.0]
    own = frame[:2].with_columns(radius=pl.Series(radii), outline=pl.lit(None, pl.Binary))
    metres = haversine_distances(np.radians(degrees)) * EARTH_RADIUS

    def expected(row):
        spot = 2 + metres[row, 2:8].argmin()
        holders = [place for place in (0, 1) if metres[row, place] <= radii[place]]
        return [*holders, spot if metres[row, spot] <= 400 else -1][0]

    found = locate(frame, own, frame[2:8].with_columns(reach=400.0))
    assert found.tolist() == list(map(expected, range(60)))


def test_a_pin_stands_alone_where_rounded_coordinates_do_not():
    rounded = [(50 + north / 2000, 8 + east / 2000, 9) for north in range(3) for east in range(3)]
    shared = pl.DataFrame([(51.0, 7.0, 12), *rounded], ["lat", "lon", "users"], orient="row")
    assert town_pins(shared.with_columns(pairs=5000)).rows() == [(51.0, 7.0)]
    # Here the source has put every photo on its sight's own point.
    sights = shared.with_columns(pl.col("lat") + pl.int_range(10), pairs=pl.col("users").sum())
    assert town_pins(sights).is_empty()
