"""Turns predicted codewords into photos that people took (section 2, Decoding)."""

from collections.abc import Iterable, Mapping

import numpy as np

from storyline.pipeline.topic import Topic
from storyline.recommending.chain import MINUTES_PER_DAY
from storyline.recommending.model import Chains
from storyline.recommending.streams import read_photos


class Library:
    """A topic's photos, to suggest from."""

    def __init__(self, topic: Topic, chains: Chains) -> None:
        photos = read_photos(topic, chains)
        self.photo_ids = photos.rows["photo_id"]
        self.owners = photos.rows["user_id"].rank("dense").to_numpy()
        self.codes = photos.stream.codes
        self.minutes = photos.stream.minutes
        self.closeness = topic.frame("clock_closeness")["closeness"].to_numpy()
        self._by_state = {}
        for name, codes in self.codes.items():
            order = np.argsort(codes.top, kind="stable")
            starts = np.searchsorted(codes.top[order], np.arange(chains[name].size + 1))
            self._by_state[name] = (order, starts)

    def showing(self, descriptor: str, state: int) -> np.ndarray:
        """The photos whose top codeword this is."""
        order, starts = self._by_state[descriptor]
        return order[starts[state] : starts[state + 1]]


class Picker:
    """Picks photos for one stream: none twice, and from many owners, which avoids bursts."""

    def __init__(self, library: Library, own_photo_ids: Iterable[str] = ()) -> None:
        self._library = library
        self._taken = set(own_photo_ids)
        self._picks_by_owner = np.zeros(library.owners.max(initial=0) + 1)

    def pick(
        self, descriptor: str, state: int, beliefs: Mapping[str, np.ndarray], minute: int
    ) -> str | None:
        """The photo of this codeword that best fits every descriptor's belief and the time."""
        library = self._library
        rows = library.showing(descriptor, state)
        intersection = sum(
            np.minimum(
                belief[library.codes[name].states[rows]], library.codes[name].weights[rows]
            ).sum(axis=1)
            for name, belief in beliefs.items()
        )
        scores = (
            intersection
            * library.closeness[(library.minutes[rows] - minute) % MINUTES_PER_DAY]
            * 0.5 ** self._picks_by_owner[library.owners[rows]]
        )
        for _ in rows:
            best = scores.argmax()
            photo_id = library.photo_ids[int(rows[best])]
            if photo_id not in self._taken:
                self._taken.add(photo_id)
                self._picks_by_owner[library.owners[rows[best]]] += 1
                return photo_id
            scores[best] = -1
        return None
