"""The graph of the whole day, and why it is thin if it is."""

from dataclasses import dataclass

from storyline.pipeline.step import Skip
from storyline.pipeline.topic import Topic
from storyline.runtime.progress import log

FEW_MOVES = 30


@dataclass(frozen=True)
class Obstacles:
    """The row of move_obstacles.sql."""

    descriptor: str | None
    photos: int
    timed: int
    coded: int
    moves: int
    hidden: int
    at_midnight: int
    streams: int
    moving_streams: int
    edges: int

    @property
    def cause(self) -> str:
        if self.hidden > self.moves:
            if 2 * self.at_midnight > self.hidden:
                return "the photos have dates but no clock times, so their order is unknown"
            return f"equal times hide the order of {self.hidden:,} changes of codeword"
        if 2 * self.timed < self.photos:
            return f"{self.photos - self.timed:,} of {self.photos:,} photos have no usable time"
        if 2 * self.coded < self.timed:
            return f"{self.timed - self.coded:,} of {self.timed:,} timed photos have no codeword"
        if self.moves and not self.edges:
            return "none is made by enough people to be an edge (see the setting edge_users)"
        if 2 * self.moving_streams < self.streams:
            still = self.streams - self.moving_streams
            return f"{still:,} of {self.streams:,} outings stay at one codeword"
        return "the topic has few outings"


def fill(topic: Topic) -> None:
    topic.append_query("summary_edges", "all_day_edges")
    found = Obstacles(*topic.rows("move_obstacles")[0])
    if found.descriptor is None:
        return
    if not found.moves and not topic.has_rows("summary_edges"):
        raise Skip(f"no moves, and so no flows: {found.cause}.")
    if found.moves < max(FEW_MOVES, found.hidden) or not found.edges:
        log.info(
            "%s: few moves (%s) in %r: %s.",
            topic.name,
            f"{found.moves:,}",
            found.descriptor,
            found.cause,
        )
