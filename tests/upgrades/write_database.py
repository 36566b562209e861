"""Writes a synthetic database with whichever storyline is installed, to keep beside the tests.

Run it once per release, in a folder whose path may be published: python write_database.py NAME
"""

import lzma
import sys
from pathlib import Path

import polars as pl

from storyline import connect
from storyline.demo.generator import generate
from storyline.demo.pictures import draw

dump = generate(400)
has_picture = pl.int_range(pl.len()) < 12
photos = dump.photos.with_columns(image_path=pl.when(has_picture).then(pl.col("photo_id") + ".jpg"))
for seed, row in enumerate(photos.drop_nulls("image_path").iter_rows(named=True)):
    Path(row["image_path"]).write_bytes(draw(row["activity"], seed))
photos.write_csv("photos.csv")
raw = generate(400, seed=1).photos.drop("activity")

with connect("released.duckdb") as database:
    database.load("photos.csv", dump.friendships, topic="seaside", codeword="activity")
    database.load(raw, topic="raw")
    database.build(settings={"stream_gap": 6})
    database.rename("codeword", "beach", "The Sands", "seaside")
    for kind, query, name in (
        ("codeword", "SELECT codeword_id FROM codewords WHERE descriptor = 'position'", "Busiest"),
        ("event", "SELECT event_id FROM events WHERE NOT is_misc", "Highlight"),
    ):
        busiest = database.sql(f"{query} AND topic = 'raw' ORDER BY photo_count DESC")[0, 0]
        database.rename(kind, busiest, name, "raw")
    database.personalize("seaside", for_user=photos["user_id"][0], month=7)
    database.evaluate("moves", "seaside", folds=1)
    database.sql(
        "CREATE TABLE my_notes AS SELECT 'beach' AS place, 5 AS stars;"
        "CREATE VIEW my_moves AS SELECT source, target, move_probability FROM storyline_summary",
        write=True,
    )
Path(f"{sys.argv[1]}.duckdb.xz").write_bytes(lzma.compress(Path("released.duckdb").read_bytes()))
