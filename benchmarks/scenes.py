"""How well the descriptors tell scenes apart, and whether the graph recovers a planted chain.

python -m benchmarks.scenes FOLDER [IMAGE_MODEL], where FOLDER holds train/ and test/.
"""

import os
import sys
from datetime import datetime, timedelta
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import polars as pl
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC

from benchmarks.measure import Measurement, timed
from storyline import connect
from storyline.api import Storyline

CLASS_MOVES = """
WITH classes AS (
    SELECT codeword_id, mode(value ORDER BY value) AS class
    FROM photo_codewords JOIN photo_extras USING (photo_id)
    WHERE rank = 1 GROUP BY codeword_id
)
SELECT coalesce(source_descriptor, 'all') AS descriptor,
    sources.class AS source, targets.class AS target, sum(move_probability) AS strength
FROM storyline_summary
JOIN classes AS sources ON source_id = sources.codeword_id
JOIN classes AS targets ON target_id = targets.codeword_id
WHERE sources.class != targets.class
GROUP BY sources.class, targets.class, ROLLUP (source_descriptor)
ORDER BY strength DESC, source, target
"""


def plant_chain(pictures: list[Path], seed: int) -> tuple[pl.DataFrame, set[tuple[str, str]]]:
    """Streams that each walk part of a random chain of the classes. Leftovers get no time."""
    chance = np.random.default_rng(seed)
    unused: dict[str, list[Path]] = {}
    for index in chance.permutation(len(pictures)):
        unused.setdefault(pictures[index].parent.name, []).append(pictures[index])
    chain, taken = list(unused), []
    for user in range(len(pictures)):
        start = int(chance.integers(-3, len(chain) - 1))
        time = datetime(2020, 1, 1) + timedelta(days=user, hours=chance.uniform(8, 16))
        for name in chain[max(start, 0) : start + 5]:
            for _ in range(min(chance.integers(1, 4), len(unused[name]))):
                time += timedelta(minutes=chance.uniform(2, 20))
                taken.append((f"u{user}", time, unused[name].pop()))
            if not unused[name]:
                break
    taken += [("nobody", None, path) for paths in unused.values() for path in paths]
    rows = [
        (f"p{index}", user, time, str(path), path.parent.name, path.parts[-3])
        for index, (user, time, path) in enumerate(taken)
    ]
    columns = ["photo_id", "user_id", "taken_at", "image_path", "class", "split"]
    return pl.DataFrame(rows, schema=columns, orient="row"), set(pairwise(chain))


def chain_f1(database: Storyline, chain: set[tuple[str, str]]) -> dict[str, float]:
    """The F1 of the strongest moves between classes, as many as were planted, per descriptor."""
    scores = {}
    for (descriptor,), moves in database.sql(CLASS_MOVES).group_by("descriptor"):
        found = set(moves.head(len(chain)).select("source", "target").iter_rows())
        scores[descriptor] = 2 * len(found & chain) / (len(found) + len(chain))
    return dict(sorted(scores.items()))


def svm_accuracy(database: Storyline, photos: pl.DataFrame, *descriptors: str) -> float:
    """Of a default linear SVM on the stored features: trained on train/, scored on test/."""
    features = database.sql("SELECT photo_id, descriptor, vector FROM features")
    parts = [
        photos.join(features.filter(descriptor=name), "photo_id", maintain_order="left")["vector"]
        for name in descriptors
    ]
    vectors = np.hstack([normalize(np.stack(part.to_numpy())) for part in parts])
    labels, is_test = photos["class"].to_numpy(), (photos["split"] == "test").to_numpy()
    svm = LinearSVC(random_state=0).fit(vectors[~is_test], labels[~is_test])
    return svm.score(vectors[is_test], labels[is_test])


def measure(folder: Path, image_model: str = "", seed: int = 0) -> Measurement:
    photos, chain = plant_chain(sorted(folder.absolute().glob("*/*/*.jpg")), seed)
    inputs = [("sift",), ("hog",), ("tiny",), ("sift", "hog")] + [("deep",)] * bool(image_model)
    with TemporaryDirectory() as scratch, connect(Path(scratch, "scenes.duckdb")) as database:
        database.load(photos, topic="scenes", keep=["class"])
        seconds, _ = timed(lambda: database.build(settings={"image_model": image_model}))
        notes = [
            f"SVM on {'+'.join(names)} {svm_accuracy(database, photos, *names):.1%}"
            for names in inputs
        ]
        notes += [f"chain F1 of {name} {f1:.2f}" for name, f1 in chain_f1(database, chain).items()]
    return Measurement(f"Build from {len(photos):,} real pictures", seconds, note="; ".join(notes))


def run() -> list[Measurement]:
    if "STORYLINE_DATA" not in os.environ:
        return []
    return [measure(Path(os.environ["STORYLINE_DATA"], "scenes"))]


if __name__ == "__main__":
    print(measure(Path(sys.argv[1]), *sys.argv[2:3]).note.replace("; ", "\n"))
