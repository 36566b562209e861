import numpy as np
import polars as pl
import pytest

from storyline.errors import StorylineError
from tests.pictures.pictures import count

IDS = list(range(40))


@pytest.fixture(autouse=True)
def photos(database):
    rows = [(str(each), f"u{each // 8}", f"2021-06-01 10:{each:02}:00") for each in IDS]
    table = pl.DataFrame(rows, schema=["photo_id", "user_id", "taken_at"], orient="row")
    database.load(table, topic="day")
    database.close()


def two_kinds(width):
    noise = np.random.default_rng(width).normal(0, 0.05, (len(IDS), width))
    return pl.DataFrame({"photo_id": IDS, "embedding": noise + np.eye(width)[np.array(IDS) % 2]})


def test_vectors_from_parquet_become_codewords(database, tmp_path, cli):
    vectors = two_kinds(12)
    stranger = vectors.head(1).with_columns(photo_id=pl.lit(99, pl.Int64))
    pl.concat([vectors, vectors.head(2), stranger]).write_parquet(tmp_path / "v[1].parquet")
    database.build()
    database.close()
    loaded = cli("load-vectors", database.path, tmp_path / "v[1].parquet", "--name", "clip")
    assert "1 photos that are not loaded" in loaded.err
    database.build(settings={"codewords": 2})
    stored = database.sql("SELECT vector FROM features ORDER BY photo_id::INTEGER")["vector"]
    np.testing.assert_allclose(stored.to_list(), vectors["embedding"].to_list(), atol=0.005)
    pairs = "SELECT DISTINCT photo_id::INTEGER % 2, codeword_id FROM photo_codewords WHERE rank = 1"
    assert len(database.sql(pairs)) == count(database, "codewords WHERE descriptor = 'clip'") == 2

    database.load_vectors(vectors, name="clip")
    assert database.build().is_empty()


def test_vectors_of_another_length_need_replace(database, see):
    database.load_vectors(two_kinds(12))
    see()
    with pytest.raises(StorylineError, match=r"differ in length \(3 and 12\)"):
        database.load_vectors(two_kinds(3).head(30))
    database.load_vectors(two_kinds(3).head(30), replace=True)
    assert see()["vector"].list.len().to_list() == [3] * 30


def test_rows_without_a_vector_are_counted(database):
    frame = pl.DataFrame({"id": [" 1", "2", "3", None], "v": [[1.0], None, [], [2.0]]})
    assert database.load_vectors(frame).row(0) == ("own", 1, 1, 2)


@pytest.mark.parametrize(
    ("columns", "options", "message"),
    [
        ({"photo_id": [1, 2], "v": [[1.0], [1.0, 2.0]]}, {}, "differ in length"),
        ({"photo_id": [1, 1], "v": [[1.0], [2.0]]}, {}, "two different vectors"),
        ({"photo_id": [1], "v": [[float("nan")]]}, {}, "missing or infinite"),
        ({"photo_id": [1], "v": [[1, None]]}, {}, "missing or infinite"),
        ({"photo_id": [1], "v": [[0.0] * 20_000]}, {}, "the limit is"),
        ({"photo_id": [1.0], "v": [[1.0]]}, {}, "text or integers"),
        ({"photo_id": [777], "v": [[1.0]]}, {}, "Load the photos first"),
        ({"photo": [1], "v": [[1.0]]}, {}, "need a column photo_id"),
        ({"photo_id": [1], "v": ["[1.0]"]}, {}, "lists of numbers"),
        ({"photo_id": [1], "v": [[1.0]], "w": [[1.0]]}, {}, "--column: v, w"),
        ({"photo_id": [1], "v": [[1.0]]}, {"column": "x"}, "Try 'v'"),
        ({"photo_id": [1], "v": [[1.0]]}, {"name": "sift"}, "cannot name"),
    ],
)
def test_faulty_vectors_store_nothing(database, columns, options, message):
    with pytest.raises(StorylineError, match=message):
        database.load_vectors(pl.DataFrame(columns), **options)
    assert count(database, "features") == 0


def test_a_file_that_is_not_parquet(database):
    with pytest.raises(StorylineError, match="as a Parquet file"):
        database.load_vectors(__file__)
