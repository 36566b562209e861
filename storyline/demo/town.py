"""A raw dump of an invented town: positions, messy titles and tags, and no place column."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from storyline.demo.generator import generate
from storyline.demo.stories import Scene, Story

TOWN = "Marlhaven"
CENTRE = np.array([50.4, -7.2])
METRES_PER_DEGREE = 111_200 * np.array([1, np.cos(np.radians(CENTRE[0]))])


@dataclass(frozen=True)
class Sight:
    name: str
    north: float
    east: float
    """Metres from the centre."""

    size: float
    branches: tuple[int, ...]
    evening_branch: int | None = None

    @property
    def position(self) -> np.ndarray:
        return CENTRE + np.array([self.north, self.east]) / METRES_PER_DEGREE


SIGHTS = (
    Sight("Central Station", 750, -900, 30, (1, 4)),
    Sight("Market Square", 150, -250, 30, (2, 3)),
    Sight("St Orla's Cathedral", 190, -50, 25, (5, 3)),
    Sight("Museum of Tides", -350, -420, 25, (7, 6)),
    Sight("Botanic Garden", 1150, 100, 90, (5, 1)),
    Sight("Gullstone Castle", 520, 620, 55, (6, 8)),
    Sight("Pont des Marées", -160, 330, 25, (7, 9), evening_branch=10),
    Sight("Old Harbour", -620, 90, 60, (9, 8), evening_branch=10),
    Sight("Kittiwake Lighthouse", -500, 1900, 35, (11,)),
    Sight("Café Möwe", -560, -210, 12, (), evening_branch=10),
    Sight("Lantern Pier", -1020, 480, 35, ()),
    Sight("Silver Sands", -1150, 1300, 80, ()),
)
_TITLES = ("{}", "{}", "At the {}", f"{{}}, {TOWN}", "View of the {}", "Blick auf {}", "{} at last")
_VAGUE_TITLES = (TOWN, f"Holiday in {TOWN}", "Urlaub mit der Familie", "Untitled", "", "Nice day")
_STOCK_TAGS = (
    "",
    "travel holiday",
    "canon eos 50mm",
    "nikon d90 geotagged",
    "iphone instagramapp uploaded:by=instagram",
    "urlaub sommer",
    "creativecommons ccby",
)

STORY = Story(
    tuple(
        Scene(
            sight.name,
            tuple(SIGHTS[index].name for index in sight.branches),
            (sight.name,),
            SIGHTS[sight.evening_branch].name if sight.evening_branch else None,
        )
        for sight in SIGHTS
    ),
    openings=(SIGHTS[0].name, SIGHTS[0].name, SIGHTS[1].name),
    asides=("",),
)


def generate_town(seed: int = 0) -> pl.DataFrame:
    """Rows as Flickr's search gives them. `sight` is the planted truth, and is not for loading."""
    random = np.random.default_rng(seed)
    visits = generate(4000, users=300, story=STORY, seed=seed).photos
    sight = visits["activity"].replace_strict({s.name: at for at, s in enumerate(SIGHTS)})
    person = visits["user_id"].rank("dense").to_numpy()
    # The outings of the last sixty fall to fifteen locals, who come back through the year.
    person = np.where(person > person.max() - 60, 1 + person % 15, person)
    lat, lon = _positions(sight.to_numpy(), person, random).T
    dump = visits.select(
        owner=pl.Series(person + 70_000_000).cast(pl.String) + "@N00",
        datetaken="taken_at",
        title=_titles(visits["activity"], person, random),
        tags=_tags(visits["activity"], person, random),
        latitude=lat,
        longitude=lon,
        sight="activity",
    )
    dump = pl.concat([dump, _pets(dump)], how="diagonal").sort("datetaken", "owner")
    ids = 40_000_000_000 + random.integers(1, 9000, len(dump)).cumsum()
    return dump.insert_column(0, pl.Series("id", ids).cast(pl.String))


def _positions(sight: np.ndarray, person: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """Some people have no GPS, and the site puts some others' photos on the town's pin."""
    spread = np.array([each.size for each in SIGHTS])[sight]
    spread = np.where(random.random(len(sight)) < 0.03, 400, spread)
    offsets = random.normal(0, spread[:, None], (len(sight), 2)) / METRES_PER_DEGREE
    positions = np.array([each.position for each in SIGHTS])[sight] + offsets
    positions[person % 20 == 0] = CENTRE - 0.0005
    positions[person % 11 == 0] = 0
    return positions.round(6)


def _titles(sights: pl.Series, person: np.ndarray, random: np.random.Generator) -> pl.Series:
    titles = []
    for sight, habit in zip(sights, person % 7, strict=True):
        if habit < 3 and random.random() < 0.7:
            title = str(random.choice(_TITLES)).format(sight)
            titles.append(title.lower() if habit == 0 else title)
        elif habit < 5:
            titles.append(f"{random.choice(['IMG_', 'DSC0', 'P100'])}{random.integers(1000, 9999)}")
        else:
            titles.append(str(random.choice(_VAGUE_TITLES)))
    return pl.Series(titles)


def _tags(sights: pl.Series, person: np.ndarray, random: np.random.Generator) -> pl.Series:
    """As Flickr normalises them: in lower case, without spaces."""
    spelled = sights.str.to_lowercase().str.replace_all(r"\W", "")
    stock = pl.Series(_STOCK_TAGS).gather(person // 3 % len(_STOCK_TAGS))
    is_named = pl.Series((person % 3 == 0) & (random.random(len(person)) < 0.8))
    return pl.select(
        pl.concat_str(
            pl.lit(TOWN.lower()),
            pl.when(is_named).then(spelled),
            stock,
            separator=" ",
            ignore_nulls=True,
        ).str.strip_chars()
    ).to_series()


def _pets(dump: pl.DataFrame) -> pl.DataFrame:
    """One resident's hundreds of photos from home, which are no sight."""
    return pl.select(
        owner=pl.lit("70009999@N00"),
        datetaken=pl.lit(dump["datetaken"].min()) + pl.duration(hours=23 * pl.int_range(400)),
        title=pl.lit("Biscuit on the sofa"),
        tags=pl.lit(f"{TOWN.lower()} biscuit cat"),
        latitude=round(CENTRE[0] + 0.012, 6),
        longitude=round(CENTRE[1] + 0.016, 6),
    )
