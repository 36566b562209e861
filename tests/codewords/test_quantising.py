import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score
from sklearn.neighbors import NearestNeighbors

from storyline.codewords.quantising import gaussian_weights, merge_close, nearest_centres
from storyline.pipeline.identities import match_ids
from storyline.solvers.kmeans import kmeans, steady_kmeans, steady_start


@given(st.integers(0, 999), st.integers(1, 5))
def test_nearest_centres_match_scikit_learn(seed, count):
    random = np.random.default_rng(seed)
    points, centres = random.normal(size=(1100, 4)), random.normal(size=(9, 4))
    indices, distances = nearest_centres(points, centres, count)
    expected = NearestNeighbors(n_neighbors=count).fit(centres).kneighbors(points)
    np.testing.assert_array_equal(indices, expected[1])
    np.testing.assert_allclose(distances, expected[0] ** 2, atol=1e-9)
    weights = gaussian_weights(distances, spread=5.0)
    gaussian = np.exp(-(expected[0] ** 2) / 10)
    np.testing.assert_allclose(weights, gaussian / gaussian.sum(axis=1, keepdims=True), atol=1e-3)


def test_text_is_near_only_centres_that_share_a_word():
    points = sparse.csr_array(np.array([[1.0, 0, 0], [0, 0, 1]]))
    _, distances = nearest_centres(points, np.eye(3)[:2], 2)
    assert gaussian_weights(distances, 1.0).tolist() == [[1, 0], [0, 0]]


def test_close_centres_merge_by_mass():
    merged = merge_close(np.array([[0.0], [5.0], [0.4]]), np.array([3.0, 2.0, 1.0]), radius=1)
    np.testing.assert_allclose(merged, [[0.1], [5.0]])


def test_kmeans_returns_no_empty_cluster():
    centres, labels = kmeans(np.array([[0.0], [9.0], [9.0]]), 5)
    assert (centres.tolist(), labels.tolist()) == ([[9.0], [0.0]], [1, 0, 0])


@given(st.integers(0, 999), st.booleans())
def test_steady_kmeans_matches_a_plain_greedy_start_and_scikit_learn(seed, is_sparse):
    random = np.random.default_rng(seed)
    points, weights = random.normal(size=(80, 3)), random.uniform(0.1, 1, 80)
    given, draws = sparse.csr_array(points) if is_sparse else points, random.random(80)
    squares = np.square(points[:, None] - points).sum(axis=2)
    start = []
    for _ in range(5):
        start.append(
            min(range(80), key=lambda row: weights @ squares[:, [*start, row]].min(axis=1))
        )
    assert steady_start(given, 5, weights, draws).tolist() == start
    expected = KMeans(5, init=points[start], tol=0).fit(points, sample_weight=weights)
    centres, labels = steady_kmeans(given, 5, weights, draws)
    assert adjusted_rand_score(expected.labels_, labels) == 1
    np.testing.assert_allclose(centres[labels], expected.cluster_centers_[expected.labels_])


def test_steady_kmeans_starts_from_no_point_twice():
    centres, labels = steady_kmeans(np.array([[0.0], [9.0], [9.0]]), 5, np.ones(3), np.ones(3))
    assert (centres.tolist(), labels.tolist()) == ([[9.0], [0.0]], [1, 0, 0])


def test_an_id_follows_its_photos_and_is_given_once():
    old = np.array([7] * 6 + [8] * 6 + [-1] * 3)
    new = np.array([1] * 6 + [0] * 4 + [2] * 2 + [3] * 3)
    assert match_ids(4, new, old).tolist() == [8, 7, -1, -1]
