"""The first paper's job: 40 graphs from 245,000 synthetic photos and 1,800 codewords.

Ours runs the build's own steps, from stored codewords to stored coefficients. The peer starts
from arrays in memory and is told for free which edges have enough people behind them. It is timed
on every fifth graph, and its time multiplied by five.
"""

import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl
from scipy import sparse
from scipy.spatial import KDTree
from sklearn.linear_model import lasso_path
from threadpoolctl import threadpool_limits

import storyline
from benchmarks.measure import Measurement, timed
from storyline.database.files import open_database
from storyline.demo.generator import generate
from storyline.demo.stories import invented_story
from storyline.graphs.audience import EVERYONE
from storyline.pipeline.build import run_step
from storyline.pipeline.plan import plan
from storyline.pipeline.topic import Topic
from storyline.runtime.resources import Resources
from storyline.solvers.lasso.changes import STAY_NOVELTY
from storyline.solvers.lasso.solve import NEAR

PHOTOS, DESCRIPTORS, WORDS, NEAREST, GRAPHS = 245_000, 3, 600, 3, 40
CODEWORDS = DESCRIPTORS * WORDS
SETTINGS = {"time_step": 1440 // GRAPHS, "joint_lasso": True}
STEPS = ("stream_people", "item_codes", "photo_pairs", "edge_coefficients")
PEER_STRIDE = 5


def run() -> list[Measurement]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "lasso.duckdb"
        store_codewords(path)
        with (
            open_database(path, Resources(), write=True) as database,
            Topic(database, "synthetic", SETTINGS) as topic,
        ):
            run_named(topic, *STEPS[:-1], "stream_visits", "top_steps", "transition_totals")
            seconds, _ = timed(lambda: run_named(topic, *STEPS), repeats=3)
            solving, _ = timed(lambda: run_named(topic, STEPS[-1]), repeats=3)
            totals = topic.frame("transition_totals")
            unseen = totals.filter(pl.col("users") < topic.settings.edge_users)
            ours = topic.frame("edge_coefficients")
            problem = _problem(topic)

    peer_seconds, largest_difference = 0.0, 0.0
    for minute in range(0, 1440, PEER_STRIDE * SETTINGS["time_step"]):
        taken, theirs = timed(partial(_peer, problem, minute, _admitted(problem, minute)))
        peer_seconds += PEER_STRIDE * taken
        theirs[unseen["source_id"], unseen["target_id"]] = 0
        graph = ours.filter(minute=minute)
        theirs[graph["source_id"], graph["target_id"]] -= graph["coefficient"].to_numpy()
        largest_difference = max(largest_difference, np.abs(theirs).max())
    assert largest_difference < 1e-4, largest_difference
    note = (
        f"{len(ours):,} coefficients, at most {largest_difference:.0e} apart; "
        f"peer on all cores, extrapolated from {GRAPHS // PEER_STRIDE} graphs"
    )
    job = f"{GRAPHS} graphs from {PHOTOS:,} synthetic photos and {CODEWORDS:,} codewords"
    peer = "scikit-learn with Gram matrices"
    return [
        Measurement(job, seconds, peer, peer_seconds, note),
        Measurement("the same, from the stored pairs of photos", solving, peer, peer_seconds),
    ]


def run_named(topic: Topic, *names: str) -> None:
    steps = {each.step.name: each for each in plan()}
    with topic.database.transaction():
        for name in names:
            run_step(topic, steps[name])
        topic.drop_intermediates()


def store_codewords(path: Path) -> None:
    """Each descriptor sees a scene as a noisy point, and gives the photo its nearest centres."""
    random = np.random.default_rng(0)
    photos = generate(PHOTOS, story=invented_story(WORDS), photos_per_visit=4.5).photos
    scenes = photos["activity"].rank("dense").to_numpy() - 1
    with storyline.connect(path) as database:
        database.load(photos.select("photo_id", "user_id", "taken_at"), topic="synthetic")
    with (
        open_database(path, Resources(), write=True) as database,
        Topic(database, "synthetic") as topic,
    ):
        run_named(topic, "stream_members")
        for descriptor in range(DESCRIPTORS):
            centres = random.normal(size=(WORDS, 6))
            points = centres[scenes] + random.normal(scale=0.3, size=(PHOTOS, 6))
            distances, nearest = KDTree(centres).query(points, NEAREST)
            weights = np.exp(-(distances**2) / (2 * np.mean(distances[:, 0] ** 2)))
            codes = pl.DataFrame(
                {
                    "photo_id": photos["photo_id"].gather(np.arange(PHOTOS).repeat(NEAREST)),
                    "descriptor": str(descriptor),
                    "codeword_id": descriptor * WORDS + nearest.ravel(),
                    "rank": np.tile(np.arange(1, NEAREST + 1), PHOTOS),
                    "weight": (weights / weights.sum(axis=1, keepdims=True)).ravel(),
                }
            )
            topic.append("photo_codes", codes)
            profiles = codes.select("codeword_id", "descriptor").unique()
            topic.append(
                "codeword_profiles",
                profiles.with_columns(label="codeword_id", users=0, photo_count=0),
            )


@dataclass(frozen=True)
class _Problem:
    x: sparse.csr_array
    y: sparse.csr_array
    arrivals: sparse.csr_array
    novelty: np.ndarray
    pairs: pl.DataFrame
    kernel: pl.DataFrame
    share: float
    min_people: int

    def closeness(self, minute: int) -> np.ndarray:
        rows = self.kernel.filter(graph_minute=minute)
        by_minute = np.bincount(rows["photo_minute"], rows["weight"], 1440)
        return by_minute[self.pairs["slot"].to_numpy()]

    def moments(self, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The Gram matrix, the cross moments and the penalties by source and descriptor."""
        rows = np.flatnonzero(weights)
        x = self.x[rows]
        weighted = (sparse.diags_array(weights[rows]) @ x).T.tocsr()
        penalties = self.share * (weighted @ self.novelty[rows])
        return (weighted @ x).toarray(), (weighted @ self.y[rows]).toarray(), penalties


def _problem(topic: Topic) -> _Problem:
    everybody = {"first_person": 0, "last_person": PHOTOS, **EVERYONE.parameters}
    pairs, codes = topic.frame("lasso_pairs", **everybody), topic.frame("item_codes")

    def before_and_after(values: pl.Series) -> list[sparse.csr_array]:
        cells = (codes["item"].to_numpy(), codes["codeword_id"].to_numpy())
        matrix = sparse.csr_array((values.to_numpy(), cells))
        return [matrix[pairs[end].to_numpy()] for end in ("source", "target")]

    before, y = before_and_after(codes["weight"])
    was_top, is_top = before_and_after(codes["rank"] == 1)
    arrivals = y * (is_top > was_top)
    descriptors = np.eye(DESCRIPTORS).repeat(WORDS, axis=0)
    return _Problem(
        sparse.diags_array(pairs["gain"].to_numpy()) @ before,
        y,
        arrivals,
        ((1 - STAY_NOVELTY) * arrivals + STAY_NOVELTY * y * is_top) @ descriptors,
        pairs,
        topic.frame("graph_kernel"),
        topic.settings.branch_share,
        topic.settings.edge_users,
    )


def _admitted(problem: _Problem, minute: int) -> np.ndarray:
    """Sources by targets: whether enough people stand behind the edge."""

    def people(rows: np.ndarray) -> np.ndarray:
        x = problem.x[rows].tocoo()
        person = problem.pairs["person"].to_numpy()[rows]
        keys, key = np.unique(person[x.row] * CODEWORDS + x.col, return_inverse=True)
        by_person = sparse.csr_array((x.data, (key, x.row)), (len(keys), len(rows)))

        def counted(later: sparse.csr_array) -> np.ndarray:
            seen = (by_person @ later[rows]).tocoo()
            cells = keys[seen.row] % CODEWORDS * CODEWORDS + seen.col
            return np.bincount(cells, minlength=CODEWORDS**2).reshape(CODEWORDS, CODEWORDS)

        return np.where(np.eye(CODEWORDS), counted(problem.y), counted(problem.arrivals))

    weights = problem.pairs["weight"].to_numpy()
    _, cross, penalties = problem.moments(weights)
    arrived = (problem.x.T @ sparse.diags_array(weights) @ problem.arrivals).toarray()
    is_branch = np.where(np.eye(CODEWORDS), cross, arrived) > penalties.repeat(WORDS, axis=1)
    is_branch &= people(np.arange(len(weights))) >= problem.min_people
    nearby = people(np.flatnonzero(problem.closeness(minute) >= NEAR))
    return nearby >= np.where(is_branch, 1, problem.min_people)


def _peer(problem: _Problem, minute: int, admitted: np.ndarray) -> np.ndarray:
    """Scaling each column by its penalty leaves a lasso whose penalty is 1."""
    weights = problem.pairs["weight"].to_numpy() * problem.closeness(minute)
    gram, cross, penalties = problem.moments(weights)
    norms = np.sqrt(weights @ problem.y.power(2))
    coefficients = np.zeros((CODEWORDS, CODEWORDS))
    # Given a Gram matrix, the solver reads only the shape of X and the norm of y.
    shape_only = np.zeros((1, CODEWORDS), order="F")

    def fit(target: int, scale: np.ndarray, scaled_gram: np.ndarray) -> None:
        if admitted[:, target].any():
            _, path, _ = lasso_path(
                shape_only,
                norms[target, None],
                alphas=[1.0],
                precompute=scaled_gram,
                Xy=cross[:, target] * admitted[:, target] * scale,
                positive=True,
                check_input=False,
                tol=1e-6,  # the loosest that comes within 1e-4
                max_iter=100_000,
            )
            coefficients[:, target] = path[:, 0] * scale

    with threadpool_limits(1), ThreadPoolExecutor(Resources().workers) as pool:
        for descriptor, penalty in enumerate(penalties.T):
            scale = np.divide(1, penalty, out=np.zeros(CODEWORDS), where=penalty > 0)
            targets = range(descriptor * WORDS, (descriptor + 1) * WORDS)
            scaled_gram = gram * scale * scale[:, None]
            list(pool.map(partial(fit, scale=scale, scaled_gram=scaled_gram), targets))
    return coefficients
