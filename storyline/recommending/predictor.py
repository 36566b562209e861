"""Fills the gaps of unseen streams, and keeps what it has read for the next call."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import polars as pl

from storyline.errors import StorylineError, unknown
from storyline.graphs.audience import EVERYONE, Audience
from storyline.loaders import LoadOptions
from storyline.loaders.options import Source
from storyline.pipeline.topic import Topic
from storyline.recommending.encoder import Encoder, Uncoded
from storyline.recommending.model import Chains, read_chains
from storyline.recommending.picking import Library, Picker
from storyline.recommending.streams import Photos
from storyline.recommending.suggesting import believe, suggest
from storyline.runtime.progress import log, track

COLUMNS = pl.Schema(
    {
        "photo_id": pl.String,
        "rank": pl.Int64,
        "codeword": pl.String,
        "probability": pl.Float64,
        "suggested_photo_id": pl.String,
        "codeword_id": pl.Int32,
        "descriptor": pl.String,
    }
)
KEPT_AUDIENCES = 8
USUAL_PAUSE = 600.0


@dataclass(frozen=True)
class PredictOptions:
    top: int = 1
    next_photos: int = 0
    descriptor: str | None = None
    revisits: bool = True
    audience: Audience = EVERYONE


class Predictor:
    def __init__(self, topic: Topic) -> None:
        self.topic = topic
        with topic:
            self._crowd = read_chains(topic)
            self._library = Library(topic, self._crowd)
        self._personal: dict[Audience, Chains] = {}
        self._encoder = Encoder(topic, self._crowd)

    def close(self) -> None:
        self._encoder.close()

    def predict_source(
        self, source: Source, options: LoadOptions, asked: PredictOptions
    ) -> pl.DataFrame:
        return self._predict(partial(self._encoder.encode_source, source, options), asked)

    def predict_album(self, album_id: str, asked: PredictOptions) -> pl.DataFrame:
        photo_ids = self.topic.frame("photos_of_album", album_id=album_id)["photo_id"]
        if photo_ids.is_empty():
            raise StorylineError(f"There is no album {album_id!r}. The view `albums` lists them.")
        return self._predict(partial(self._encoder.encode_stored, photo_ids), asked)

    def _predict(
        self, encode: Callable[[], tuple[Photos, Uncoded]], asked: PredictOptions
    ) -> pl.DataFrame:
        chains = self._chains(asked.audience)
        if asked.descriptor not in (None, *chains):
            raise unknown("descriptor", str(asked.descriptor), chains)
        photos, uncoded = encode()
        is_gap = photos.rows["photo_id"].is_in(_gap_ids(uncoded, asked)).to_numpy()
        rows = [
            row
            for stream in track(list(photos.streams()), "Predicting")
            for row in self._fill(chains, photos, stream, np.flatnonzero(is_gap[stream]), asked)
        ]
        return pl.DataFrame(rows, schema=COLUMNS, orient="row")

    def _fill(
        self,
        chains: Chains,
        photos: Photos,
        rows: np.ndarray,
        gaps: np.ndarray,
        asked: PredictOptions,
    ) -> Sequence[tuple]:
        stream, photo_ids = photos.stream.take(rows), photos.rows["photo_id"][rows].to_list()
        if asked.next_photos:
            ahead = np.arange(1, asked.next_photos + 1)
            pause = np.ptp(stream.seconds) / max(len(stream) - 1, 1) or USUAL_PAUSE
            gaps = np.concatenate([gaps, len(stream) - 1 + ahead])
            stream = stream.extended(stream.seconds[-1] + pause * ahead)
            photo_ids += [f"{photo_ids[-1]}+{number}" for number in ahead]
        if not len(gaps):
            return []
        revisits = asked.revisits
        beliefs = believe(chains, stream, gaps, descriptor=asked.descriptor, revisits=revisits)
        picker = Picker(self._library, photo_ids)
        found = suggest(beliefs, stream.minutes[gaps], picker, top=asked.top, revisits=revisits)
        descriptor = next(iter(beliefs))
        return [
            (
                photo_ids[gaps[each.gap]],
                each.rank,
                chains[descriptor].labels[each.state],
                each.probability,
                each.photo_id,
                chains[descriptor].codeword_ids[each.state],
                descriptor,
            )
            for each in sorted(found, key=lambda each: each.gap)
        ]

    def _chains(self, audience: Audience) -> Chains:
        if audience == EVERYONE:
            return self._crowd
        if audience not in self._personal:
            if len(self._personal) == KEPT_AUDIENCES:
                del self._personal[next(iter(self._personal))]
            with self.topic:
                self._personal[audience] = read_chains(self.topic, audience)
        return self._personal[audience]


def _gap_ids(uncoded: Uncoded, asked: PredictOptions) -> list[str]:
    """The photos to predict. Says what is passed over."""
    gaps = [photo_id for photo_id, has_time, is_gap in uncoded if is_gap and has_time]
    if untimed := sum(is_gap and not has_time for _, has_time, is_gap in uncoded):
        log.warning("Gaps without a usable time are left out: %d.", untimed)
    if novel := sum(not is_gap for _, _, is_gap in uncoded):
        log.warning("Photos that match none of the topic's codewords are not used: %d.", novel)
    if not gaps and not asked.next_photos:
        log.warning(
            "There are no gaps. Add rows with a user and a time but no content, or give --next N."
        )
    return gaps
