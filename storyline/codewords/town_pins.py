"""Finds the points where a site puts every photo that is tagged with a town's name.

Cameras and fingers scatter. Many people on one exact point, with no such points around it, were
put there by a program.
"""

import numpy as np
import polars as pl

from storyline.codewords.locating import points_of
from storyline.solvers.places.globe import search_tree

# A pin has over three times the people of the fourth most shared point among its neighbours.
# That spares coordinates that are merely rounded, and finds a pin that has several spellings.
CONTRAST, RIVALS, NEIGHBOURS, SURROUNDINGS = 3, 4, 24, 200.0


def town_pins(shared: pl.DataFrame) -> pl.DataFrame:
    """The `lat` and `lon` of the pins among the rows of shared_points."""
    users, points = shared["users"].to_numpy(), points_of(shared)
    is_pin = users > CONTRAST
    if is_pin.any():
        _, nearest = search_tree(points).query(
            points[is_pin], k=range(2, NEIGHBOURS + 2), distance_upper_bound=SURROUNDINGS
        )
        is_pin[is_pin] = (
            users[is_pin] > CONTRAST * np.sort(np.append(users, 1)[nearest])[:, -RIVALS]
        )
        # Where shared points are the rule, the source has put each photo on its sight.
        largest = users.max()
        if 2 * (users[users >= CONTRAST].sum() - largest) >= shared["pairs"][0] - largest:
            is_pin[:] = False
    return shared.filter(is_pin).select("lat", "lon")
