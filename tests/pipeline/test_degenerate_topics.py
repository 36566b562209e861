from datetime import datetime

import polars as pl
import pytest

from storyline.demo.generator import generate
from tests.results import assert_sound

pytestmark = pytest.mark.slow

PHOTOS = generate(120).photos.drop("activity")
WORDS_ONLY = PHOTOS.drop("lat", "lon")


def titled(*titles):
    return WORDS_ONLY.with_columns(title=pl.Series(titles * len(PHOTOS)).head(len(PHOTOS)))


CASES = {
    "one photo": (PHOTOS.head(1), {}),
    "one user": (PHOTOS.with_columns(user_id=pl.lit("only")), {}),
    "equal timestamps": (PHOTOS.with_columns(taken_at=datetime(2020, 5, 5, 12, 30)), {}),
    "no times": (PHOTOS.with_columns(taken_at=pl.lit(None, pl.Datetime)), {}),
    "no captions": (PHOTOS.drop("title"), {}),
    "nothing but times": (WORDS_ONLY.drop("title"), {}),
    "one repeated caption": (titled("The garden"), {}),
    "more events than captions": (titled("The garden", "A river"), {"events": 40, "codewords": 99}),
    "only emoji": (titled("🎉", "🌊🌊", "❤️"), {}),
    "only Chinese": (titled("参观园林", "运河上的小船", "吃晚饭"), {}),
    "the paper's preset": (PHOTOS, {"preset": "paper"}),
    'it\'s a "topic"/with\\slashes; --': (PHOTOS, {}),
}


@pytest.mark.parametrize("topic", CASES)
def test_it_builds_exports_and_reports(topic, database, cli, tmp_path):
    photos, settings = CASES[topic]
    database.load(photos, topic=topic)
    steps = database.build(settings=settings)
    assert database.status().select("topic", "photos", "state").rows() == [
        (topic, len(photos), "fresh")
    ]
    if database.sql("FROM codewords").is_empty() or database.sql("FROM events").is_empty():
        assert any(steps["skipped"].drop_nulls())
    if topic == "equal timestamps":
        assert database.sql("FROM storyline_edges").is_empty()
    assert_sound(database)
    cli("export", database.path, tmp_path / "exported")
    cli("report", database.path, tmp_path / "report.html")
