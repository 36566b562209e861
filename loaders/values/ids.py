"""What the look of an id tells."""

import re

DISTINCTIVE_ID = r"(?:\D*\d){6}.*|[^./]{12,}"
"""An id that is not likely to be another photo's by chance, as 17 and IMG_0042 are."""

ROUNDED_ID = r"^\d([.,]\d+[eE]\+?|[eE]\+)\d+$|^\d{8,}0{8}$"
"""What a spreadsheet leaves of a long number, as it shows it or written out."""

DERIVED_ID = "row-"
"""Starts the id of a row that has none; photo_records.sql completes it."""


def is_distinctive(photo_id: str) -> bool:
    return bool(re.fullmatch(DISTINCTIVE_ID, photo_id))
