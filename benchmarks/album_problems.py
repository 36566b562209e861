"""Synthetic album problems, shaped like those of a build: a script of events, loosely followed."""

import numpy as np
import pyarrow as pa

from storyline.solvers.album.problem import Album

# Solves the albums of `album_tables`, in order.
DECODE = """
WITH albums AS (
    SELECT album, list((unit, event, score, temporal)) AS affinities, max(unit) + 1 AS units
    FROM unit_events GROUP BY album
),
links AS (SELECT album, list((unit, score)) AS similarities FROM unit_links GROUP BY album),
script AS (
    SELECT list((source, target, transition)) AS transitions,
           list((source, target, precedence)) AS precedences
    FROM event_pairs
),
solved AS MATERIALIZED (
    SELECT album, solve_album(
        affinities, similarities, transitions, precedences, 4 / units, 'highs', $time_limit
    ) AS solution
    FROM albums LEFT JOIN links USING (album), script
)
SELECT solution FROM solved ORDER BY album
"""


def generated_album(
    seed: int, units: int, events: int = 40, *, rank: int = 3, dense: bool = False
) -> Album:
    """Affinities are sparse, like those of lemmas, or `dense`, like those of embeddings.

    Each unit's `rank` best events above 0.05 are temporal. Weights are the paper's.
    """
    script = np.random.default_rng(events)
    lead = np.arange(events)[None, :] - np.arange(events)[:, None]
    odds = np.triu(script.normal(0, 0.5, lead.shape), 1)
    precedence = 1 / (1 + np.exp(-(4 * lead / events + odds - odds.T)))
    transition = np.exp(-abs(lead - 1) / 3) * script.gamma(1, size=lead.shape)
    transition /= transition.sum(axis=1, keepdims=True)

    random = np.random.default_rng([seed, units])
    starts_event = random.random(units) < min(0.5, 2 * events / units)
    runs = np.cumsum(starts_event)
    story = np.sort(random.integers(events, size=runs[-1] + 1))
    strays = random.random(len(story)) < 0.2
    truth = np.where(strays, random.integers(events, size=len(story)), story)[runs]
    if dense:
        scores = random.uniform(0.1, 0.45, (units, events))
    else:
        scores = random.uniform(0, 0.4, (units, events)) * (random.random((units, events)) < 0.1)
    scores[np.arange(units), truth] = random.uniform(0.3, 0.9, units)
    if not dense:
        scores[random.random(units) < 0.1] = 0
    place = (-scores).argsort(axis=1).argsort(axis=1)
    alike = np.where(truth[1:] == truth[:-1], 0.9, 0.5 if dense else 0.1)
    similarity = 0.5 * alike * random.random(units - 1)
    temporal = (place < rank) & (scores > 0.05)
    return Album(scores, temporal, similarity, transition, precedence * 4 / units)


def album_tables(albums: list[Album]) -> dict[str, pa.Table]:
    """Generated albums with the same number of events, as the tables that `DECODE` reads."""
    unit_events, unit_links = [], []
    for number, album in enumerate(albums):
        # Unit 0 names every event, which makes all of them available to the album.
        is_listed = album.scores > 0
        is_listed[0] = is_listed[:, 0] = True
        unit, event = np.nonzero(is_listed)
        scores = {"score": album.scores[is_listed], "temporal": album.temporal[is_listed]}
        unit_events.append({"album": np.full_like(unit, number), "unit": unit, "event": event})
        unit_events[-1] |= scores
        unit = np.arange(len(album.similarity))
        unit_links.append(
            {"album": np.full_like(unit, number), "unit": unit, "score": album.similarity}
        )
    first = albums[0]
    source, target = np.indices(first.transition.shape, np.int32)
    event_pairs = {
        "source": source.ravel(),
        "target": target.ravel(),
        "transition": first.transition.ravel(),
        "precedence": first.precedence.ravel() * len(first.scores) / 4,
    }
    return {
        "unit_events": pa.concat_tables(map(pa.table, unit_events)),
        "unit_links": pa.concat_tables(map(pa.table, unit_links)),
        "event_pairs": pa.table(event_pairs),
    }
