import pytest

from storyline.features.pictures import caching
from storyline.pipeline.topic import Topic
from storyline.pipeline.workspace import fit
from tests.loading.prepared import database, empty_file  # noqa: F401


@pytest.fixture
def see(database):  # noqa: F811
    """Builds only as far as the codewords, which is quick."""

    def run(topic="day", **settings):
        with database._writing() as opened, Topic(opened, topic, settings) as built:
            fit(built, "photo_codewords", "visual_vectors")
            return built.frame("visual_vectors").sort("photo_id")

    return run


@pytest.fixture
def described(monkeypatch):
    """The contents of the files that have been decoded."""
    seen, describe = [], caching.describe

    def spy(data, rotation, **options):
        seen.append(data)
        return describe(data, rotation, **options)

    monkeypatch.setattr(caching, "describe", spy)
    return seen
