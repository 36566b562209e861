import pytest

from storyline.database.files import scratch_database
from storyline.demo.town import generate_town
from storyline.loaders import LoadOptions, load_sources
from storyline.loaders.places import load_places
from storyline.pipeline.topic import Topic
from storyline.pipeline.workspace import fit
from storyline.runtime.resources import Resources


@pytest.fixture(scope="session")
def town():
    """Half of the demo's raw dump, with the planted `sight`."""
    photos = generate_town().rename({"id": "photo_id"})
    return photos.filter(photos["owner"].rank("dense") % 2 == 1)


@pytest.fixture(scope="session")
def codes_of():
    """Loads and encodes one batch of photos after the other, and builds nothing else."""

    def run(*batches, places=None, **settings):
        with scratch_database(Resources()) as database:
            if places is not None:
                load_places(database, [places], LoadOptions(), {})
            for photos in batches:
                load_sources(database, [photos.drop("sight")], LoadOptions(topic="Marlhaven"))
                with Topic(database, "Marlhaven", settings) as topic:
                    fit(topic, "photo_codewords")
                    codes = topic.frame("photo_codewords").drop("codeword_id")
        return codes.sort("photo_id", "descriptor", "rank")

    return run
