"""Depth-first branch and bound on the dual bound."""

from dataclasses import dataclass
from time import perf_counter

import numpy as np

from storyline.solvers.album.dual import CLOSED, TOLERANCE, UNFINISHED, descend, restrict
from storyline.solvers.album.paths import climb, prepare
from storyline.solvers.album.problem import Album, Floats, Integers, Model

# The messages of one album, over all open nodes, stay below this.
MEMORY_BYTES = 512 << 20
# Pair scores read between two looks at the clock, unless a single pass reads more.
SLICE = 20_000_000
# Such a pass is not started unless, at this cautious pace, it ends in time.
SECONDS_PER_SCORE = 2e-8


@dataclass
class Node:
    """The labellings that `scores` allows. Siblings share messages until one is opened."""

    scores: Floats
    members: Integers
    messages: Floats
    bound: float
    owns_messages: bool = False


class Search:
    """Holds the best labelling so far, and the nodes that may still hide a better one."""

    def __init__(self, album: Album) -> None:
        model, self.scale, self.labels = prepare(album)
        self.model = model
        self.value = climb(model, self.labels)
        self.opened = 0
        units, slots = model.role.shape
        shape = (units * (units - 1) // 2, 2, slots)
        self.fits = 16 * shape[0] * slots <= MEMORY_BYTES
        messages = np.zeros(shape if self.fits else (0, 2, slots))
        root = Node(model.scores.copy(), np.arange(units), messages, np.inf, owns_messages=True)
        self.nodes = [root]
        self.presolved = root.scores

    @property
    def bound(self) -> float:
        bound = max([self.value, *(node.bound for node in self.nodes)])
        return _plain_bound(self.model) if bound == np.inf else bound

    def offer(self, labels: Integers) -> None:
        value = climb(self.model, labels)
        if value > self.value:
            self.labels, self.value = labels, value

    def run(self, deadline: float, nodes: float = np.inf) -> None:
        """Go on until no node is left, `nodes` were opened, or time or memory runs out."""
        while self.nodes and self.fits and self.opened < nodes and perf_counter() < deadline:
            node = self.nodes[-1]
            if node.bound <= self.value * (1 + TOLERANCE):
                self.nodes.pop()
                continue
            if not node.owns_messages:
                node.members, node.messages = restrict(
                    self.model, node.scores, node.members, node.messages
                )
                node.owns_messages = True
            work = len(node.messages) * self.model.role.shape[1] ** 2 + node.scores.size
            if work > SLICE and perf_counter() + work * SECONDS_PER_SCORE > deadline:
                return
            bound, self.value, unit, slot = descend(
                self.model,
                node.scores,
                node.members,
                node.messages,
                self.labels,
                self.value,
                max(1, SLICE // work),
            )
            node.bound = min(node.bound, bound)
            if unit != UNFINISHED:
                self.opened += 1
                self.nodes.pop()
                if unit != CLOSED:
                    self._branch(node, unit, slot)

    def _branch(self, node: Node, unit: int, slot: int) -> None:
        in_slot = self.model.slot[unit] == slot
        for ruled_out in (in_slot, ~in_slot):
            scores = node.scores.copy()
            scores[unit, ruled_out] = -np.inf
            self.nodes.append(Node(scores, node.members, node.messages, node.bound))
        self.fits = sum(each.messages.nbytes for each in self.nodes) <= MEMORY_BYTES


def _plain_bound(model: Model) -> float:
    """A bound that needs no messages: each unit and event takes its best pairs with later units."""
    best_pair = np.array([model.far[0][:, roles].max(axis=1) for roles in model.role])
    later = np.cumsum(best_pair[::-1], axis=0)[::-1] - best_pair
    pull = np.take_along_axis(np.take_along_axis(later, model.role, 1), model.slot, 1)
    links = model.similarity.sum() + (model.near - model.far[0]).max() * (len(pull) - 1)
    return float((model.scores + pull).max(axis=1).sum() + links)
