"""Loading, marking private, forgetting, building and publishing, in random orders.

STORYLINE_ORDERS sets how many are tried.
"""

import os
import random
import re
import struct
from contextlib import suppress

import polars as pl
import pytest

from storyline import StorylineError
from storyline.demo.generator import generate
from tests.exporting.samples import stored_text, text_of

GONE, PRIVATE_LAT = "70000042@N07", 48.123456
_row, _title = pl.int_range(pl.len()), pl.col("title").fill_null("")
# Each secret is common enough to name a codeword and an event, and to be a typical caption.
PHOTOS = (
    generate(120, users=4)
    .photos.with_columns(pl.col("user_id").replace("u0-00001", GONE), is_secret=_row % 4 == 0)
    .with_columns(
        title=pl.when("is_secret")
        .then(pl.lit("Xylophone"))
        .when(user_id=GONE)
        .then(_title + " quokka")
        .otherwise(_title),
        activity=pl.when("is_secret").then(pl.lit("xylophone")).otherwise("activity"),
        lat=pl.when("is_secret").then(PRIVATE_LAT).otherwise("lat"),
        description=pl.when(_row % 7 == 0).then(pl.lit(f"With {GONE} {GONE}")),
    )
)
SECRET = PHOTOS.filter("is_secret").drop("is_secret")
PRIVATE = "|".join(["(?i:xylophone)", re.escape(str(PRIVATE_LAT))])
STEPS = ["load", "mark private", "forget", "build", "publish"]
FORMS = ["out", "out.duckdb", "out.gexf", "out.geojson"]


@pytest.mark.parametrize("seed", range(int(os.environ.get("STORYLINE_ORDERS", "2"))))
def test_no_private_or_forgotten_value_is_left(database, tmp_path, seed):
    order = random.Random(seed).sample(STEPS, len(STEPS))
    was_built, form = seed % 3 != 1, FORMS[seed % len(FORMS)]
    hidden = set()

    def publish():
        database.export(tmp_path / form)
        outputs = [tmp_path / form]
        if was_built:
            outputs.append(database.report(tmp_path / "page.html"))
        for output in outputs:
            assert [each for each in hidden if re.search(each, text_of(output))] == [], output

    for step in ["load", "build"][: 1 + was_built] + order + ["build"]:
        if step == "load":
            database.load(PHOTOS.drop("is_secret"), topic="t", codeword="activity")
            hidden -= {GONE, "quokka"}
        elif step == "mark private":
            # It may say that it has loaded nothing.
            with suppress(StorylineError):
                database.load(SECRET.with_columns(privacy=pl.lit("private")))
            hidden.add(PRIVATE)
            # The ledger names whose photos it has set aside.
            hidden.discard(GONE)
        elif step == "forget":
            database.forget(user=GONE)
            hidden |= {GONE, "quokka"}
        elif step == "build":
            database.build()
        else:
            try:
                publish()
            except StorylineError as error:
                assert PRIVATE in hidden and "turned private" in str(error)
        if step in ("build", "forget"):
            stored = stored_text(database.path)
            assert [each for each in hidden if re.search(each, stored)] == [], step
    assert struct.pack("d", PRIVATE_LAT) not in database.path.read_bytes()
    publish()
