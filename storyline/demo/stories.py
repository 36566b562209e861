"""The stories that the generator plants. Everything in them is invented."""

from dataclasses import dataclass

import numpy as np

EVENING_HOUR = 18


@dataclass(frozen=True)
class Scene:
    name: str
    branches: tuple[str, ...]
    """Where people go next. With none, the outing ends."""

    captions: tuple[str, ...]
    evening_branch: str | None = None
    """Where most go instead, from `EVENING_HOUR` on."""


@dataclass(frozen=True)
class Story:
    scenes: tuple[Scene, ...]
    openings: tuple[str, ...]
    asides: tuple[str, ...]
    """Words added to captions, whatever the scene; the earlier ones more often."""

    @property
    def evening_edges(self) -> set[tuple[str, str]]:
        return {(each.name, each.evening_branch) for each in self.scenes if each.evening_branch}

    @property
    def edges(self) -> set[tuple[str, str]]:
        by_day = {(each.name, branch) for each in self.scenes for branch in each.branches}
        return by_day | self.evening_edges


def _scene(name: str, branches: str, captions: str, evening: str | None = None) -> Scene:
    return Scene(name, tuple(branches.split()), tuple(captions.split(" | ")), evening)


SEASIDE = Story(
    scenes=(
        _scene(
            "station",
            "promenade harbour",
            "Arriving at the station | Our train at the station | Off the train",
        ),
        _scene(
            "promenade",
            "beach market",
            "Strolling on the promenade | The promenade | A stroll along the promenade",
        ),
        _scene(
            "harbour",
            "boat market",
            "Nets in the harbour | The harbour wall | Gulls over the harbour",
        ),
        _scene("boat", "lighthouse", "Sailing on the boat | Our boat | The boat sets sail"),
        _scene(
            "market",
            "picnic cafe",
            "Stalls at the market | Buying fruit at the market | The fish market",
        ),
        _scene(
            "lighthouse",
            "cliffs cafe",
            "Climbing the lighthouse | The lighthouse tower | View from the lighthouse",
        ),
        _scene("picnic", "beach cliffs", "Picnic on the grass | Our picnic basket | Picnic lunch"),
        _scene(
            "beach",
            "surfing cafe",
            "Sand on the beach | Down on the beach | Sandcastles on the beach",
            evening="bonfire",
        ),
        _scene("surfing", "cafe", "Surfing a wave | Surfing lesson | Waves for surfing"),
        _scene(
            "cliffs",
            "beach cafe",
            "Hiking the cliffs | The cliff path | On top of the cliffs",
            evening="sunset",
        ),
        _scene(
            "cafe",
            "",
            "Coffee at the cafe | Cake in a cafe | Coffee and cake",
            evening="sunset",
        ),
        _scene(
            "sunset",
            "bonfire fireworks",
            "Watching the sunset | Sunset over the bay | The sunset",
        ),
        _scene("bonfire", "fireworks", "Lighting the bonfire | Around the bonfire | The bonfire"),
        _scene("fireworks", "", "Fireworks in the sky | The fireworks begin | Fireworks finale"),
    ),
    openings=("station",),
    asides=("again", "with friends", "at last", "with the family", "on holiday", "with the dog"),
)


def invented_story(scenes: int, seed: int = 0) -> Story:
    """A story of any size, in made-up words, with three branches per scene."""
    random = np.random.default_rng(seed)
    syllables = np.array([first + second for first in "bdfgklmnprtvz" for second in "aiou"])
    spelled = ("".join(parts) for parts in random.choice(syllables, (5 * scenes + 30_000, 4)))
    words = list(dict.fromkeys(spelled))
    names, details, asides = words[:scenes], words[scenes : 4 * scenes], words[4 * scenes :]
    reach = np.arange(1, min(scenes, max(6, scenes // 10)))

    def scene(index: int) -> Scene:
        *branches, evening = (
            names[(index + step) % scenes] for step in random.permutation(reach)[:4]
        )
        captions = tuple(f"{names[index]} {detail}" for detail in details[index::scenes])
        return Scene(names[index], tuple(branches), captions, evening if index % 5 == 0 else None)

    openings = tuple(names if scenes > 100 else names[: max(1, scenes // 4)])
    return Story(tuple(map(scene, range(scenes))), openings, tuple(asides))
