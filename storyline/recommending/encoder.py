"""Encodes batch after batch of unseen photos in one workspace: making it takes longer than that."""

from collections.abc import Callable, Collection
from contextlib import ExitStack

from storyline.database.topics import MERGES
from storyline.pipeline.build import run_step
from storyline.pipeline.side_by_side import SMALL_DATA_OPTIMIZERS
from storyline.pipeline.topic import Topic
from storyline.pipeline.workspace import copy_model, workspace
from storyline.recommending.model import Chains
from storyline.recommending.streams import Photos, read_photos

Uncoded = list[tuple[str, bool, bool]]
"""The rows of uncoded_photos.sql."""


class Encoder:
    def __init__(self, topic: Topic, chains: Chains) -> None:
        self._chains = chains
        self._open = ExitStack()
        self._unseen = self._open.enter_context(workspace(topic))
        self._unseen.database.optimize_only(SMALL_DATA_OPTIMIZERS)
        idle = _idle_steps(chains, topic.settings.codeword_column)
        steps = copy_model(topic, self._unseen, "photo_codes", "stream_members")
        # A column's values need only be looked up, unless some are merged.
        self._is_lookup = (
            set(chains) == {topic.settings.codeword_column}
            and topic.frame(MERGES["codeword"]).is_empty()
        )
        idle |= {"photo_codes"} if self._is_lookup else set()
        self._steps = [each for each in steps if each.step.name not in idle]

    def encode(self, add_photos: Callable[[Topic], None]) -> tuple[Photos, Uncoded]:
        """The streams of what `add_photos` puts into the workspace, which is then rolled back."""
        with self._unseen as unseen, unseen.database.transaction(keep=False):
            add_photos(unseen)
            for each in self._steps:
                run_step(unseen, each, afresh=False)
            if self._is_lookup:
                unseen.append_query("photo_codes", "category_codes")
            return read_photos(unseen, self._chains), unseen.rows("uncoded_photos")

    def close(self) -> None:
        self._open.close()


def _idle_steps(descriptors: Collection[str], codeword_column: str) -> set[str]:
    """Those that prepare what none of these descriptors reads."""
    idle = set() if "text" in descriptors else {"photo_texts"}
    if {"text", "position", codeword_column}.issuperset(descriptors):
        idle |= {"photo_images", "reduced_vectors"}
    return idle
