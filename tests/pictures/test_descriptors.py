from hashlib import sha256

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from skimage.feature import hog
from sklearn.decomposition import PCA

from benchmarks.descriptors import agreement
from storyline.database.sqlfiles import PACKAGE
from storyline.demo.pictures import SCENES, draw
from storyline.features.pictures.colours import colour_words
from storyline.features.pictures.descriptors import describe, pyramid
from storyline.features.pictures.gradients import CELL, colour_sift, hog_2x2, orientation_cells
from storyline.features.pictures.reduced_vectors import project
from storyline.features.pictures.stored import pack, unpack
from storyline.features.pictures.vector_axes import principal_axes
from storyline.features.pictures.vocabulary import WORDS, dead_leaves, learn, visual_words


@pytest.fixture(scope="module")
def leaves():
    return dead_leaves(np.random.default_rng(1))


@given(arrays(np.float32, (2, 16, 24), elements=st.integers(-255, 255)), st.sampled_from([8, 18]))
def test_cells_are_triangular_windows_over_place_and_angle(gradients, bins):
    dx, dy = gradients
    turn = np.arctan2(dy, dx)[..., None] * bins / (2 * np.pi)
    in_bin = (1 - abs((turn - np.arange(bins) + bins / 2) % bins - bins / 2)).clip(min=0)
    down, across = (
        (1 - abs((np.arange(size)[:, None] + 0.5) / CELL - 0.5 - np.arange(size // CELL))).clip(0)
        for size in dx.shape
    )
    expected = np.einsum("yx,yxb,yr,xc->rcb", np.hypot(dx, dy), in_bin, down, across)
    found = orientation_cells(dx, dy, bins=bins)
    np.testing.assert_allclose(found, expected, atol=2e-3 * expected.max() + 1e-3)


def test_sift_agrees_with_opencv(leaves):
    assert agreement(leaves) > 0.93


def test_hog_finds_the_orientations_that_scikit_image_does(leaves):
    grey = leaves.mean(axis=2)
    theirs = hog(grey, cells_per_block=(1, 1), feature_vector=False)[:-1, :-1, 0, 0]
    ours = hog_2x2(leaves)[..., 18:27]
    # Its bins begin where ours have their middles.
    between = ours + np.roll(ours, -1, axis=2)
    cosines = (between * theirs).sum(axis=2) / np.linalg.norm(between, axis=2)
    assert np.median(cosines) > 0.9


def test_hue_has_no_edge_where_red_wraps_round():
    def edge(left, right):
        halves = np.array([left, right], np.uint8).repeat(32, axis=0)
        return colour_sift(np.tile(halves, (64, 1, 1))).max()

    assert edge((255, 0, 8), (255, 8, 0)) < edge((255, 0, 0), (0, 255, 0)) / 1.5


def test_each_level_of_a_pyramid_sums_the_next(leaves):
    shares = pyramid(leaves, "hog") ** 2
    whole, middle, finest = np.split(shares.reshape(21, WORDS), [1, 5])
    assert shares.sum() == pytest.approx(1)
    np.testing.assert_allclose(whole[0], finest.sum(axis=0), atol=1e-6)
    np.testing.assert_allclose(middle[1], finest[[2, 3, 6, 7]].sum(axis=0), atol=1e-6)


def test_the_vocabulary_can_be_learned_again():
    for name, words in learn(pictures=3).items():
        assert words.shape[1] == visual_words(name).shape[1]
        assert len(visual_words(name)) == WORDS >= len(words) > WORDS / 2


@pytest.mark.parametrize("descriptor", ["sift", "hog", "tiny"])
def test_a_drawn_scene_is_nearest_to_its_own_kind(descriptor):
    first, second = (
        np.array([describe(draw(scene, seed)).vectors[descriptor] for scene in SCENES])
        for seed in (0, 1)
    )
    nearest = np.linalg.norm(first[:, None] - second, axis=2).argmin(axis=1)
    assert (nearest == np.arange(len(SCENES))).mean() > 0.9


def test_colours_have_plain_names():
    def named(above, below):
        return colour_words(np.array([[above], [below]], np.uint8))

    assert named((90, 150, 240), (40, 140, 50)) == "blue over green"
    assert named((250, 250, 250), (110, 70, 30)) == "white over brown"
    assert named((5, 5, 20), (0, 0, 0)) == "dark"


@given(arrays(np.float32, (3, 7), elements=st.floats(-1e6, 1e6, width=32, allow_subnormal=False)))
def test_packing_errs_by_half_a_step_at_most(vectors):
    largest = abs(vectors).max(axis=1, keepdims=True)
    assert (abs(unpack(pack(vectors)) - vectors) <= largest / 253).all()


def test_reduction_is_pca_whatever_the_batch():
    chance = np.random.default_rng(0)
    vectors = (chance.normal(size=(200, 4)) * [8, 4, 2, 1]) @ chance.normal(size=(4, 90)) + 3
    packed = pack(vectors)
    axes = principal_axes(unpack(packed), 4, seed=0)
    ours, theirs = project(packed, axes), PCA(4).fit_transform(vectors)
    theirs /= np.sqrt((theirs**2).sum(axis=1).mean())
    np.testing.assert_allclose(abs(ours), abs(theirs), atol=0.02)
    np.testing.assert_array_equal(project(packed[7:8], axes), ours[7:8])


def test_the_shipped_visual_words_are_those_of_stored_vectors():
    """With other words, new pictures would not compare with those that users have cached."""
    digest = sha256((PACKAGE / "features/pictures/visual_words.npz").read_bytes()).hexdigest()
    assert digest == "74db4d47c50601013826dec0628f3695f36e3f9fdf207ba04ba335dd90cdc5be"
