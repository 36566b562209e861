"""Loading synthetic dumps, against DuckDB copying the same files into a table unchecked."""

import json
import resource
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb

import storyline
from benchmarks.measure import Measurement, command, timed
from storyline.database.sqlfiles import literal

ROWS = 1_000_000
EXPORT_FILES = 50_000

_PHOTOS = """
CREATE MACRO word(i, k) AS
    ['wedding', 'beach', 'castle', 'old', 'town', 'sunset', 'café', 'river', 'garden', 'cake']
        [1 + (hash(i, k) % 10)::INTEGER] || (hash(i, k, 1) % 80)::VARCHAR;
CREATE MACRO encoded(text) AS replace(url_encode(text), '%20', '+');
CREATE VIEW photos AS
SELECT
    (7000000000 + hash(i) % 1000 * 10000000 + i)::VARCHAR AS photo_id,
    (10000000 + hash(i // 40) % 9000000) || '@N0' || i // 40 % 8 AS user_id,
    TIMESTAMP '2008-01-01' + to_seconds((hash(i // 40) % 150000000)::BIGINT + i % 40 * 301)
        AS taken_at,
    concat_ws(' ', word(i, 1), word(i, 2), word(i, 3)) AS title,
    if(i % 3 = 0, concat_ws(' ', word(i, 4), 'at the', word(i, 5), 'with a', word(i, 6),
        if(i % 30 = 0, '&amp; <a href="https://example.org">more</a>', NULL)), NULL) AS description,
    if(i % 10 < 7, [word(i, k) FOR k IN range(7, 12)], NULL) AS tags,
    if(i % 2 = 0, round(hash(i, 2) % 120000000 / 1e6 - 60, 6), NULL) AS lat,
    if(i % 2 = 0, round(hash(i, 3) % 300000000 / 1e6 - 150, 6), NULL) AS lon
FROM range({rows}) AS numbers (i)
"""
_TABLE = "COPY (SELECT * REPLACE (array_to_string(tags, ' ') AS tags) FROM photos) TO {path}"
_MORE = """
COPY (
    SELECT * REPLACE ('9' || photo_id AS photo_id, array_to_string(tags, ' ') AS tags)
    FROM photos LIMIT {rows}
) TO {path}
"""
_YFCC = """
COPY (
    SELECT photo_id, user_id, 'someone', taken_at || '.0', epoch(taken_at)::BIGINT + 90001,
        'Acme+Z1', encoded(title), encoded(description),
        array_to_string([encoded(tag) FOR tag IN tags], ','), NULL, lon, lat,
        if(lat IS NULL, NULL, 16), 'http://www.flickr.com/photos/' || user_id || '/' || photo_id,
        'http://farm8.staticflickr.com/7001/' || photo_id || '_' || md5(photo_id)[:10] || '.jpg',
        'Attribution License', 'http://creativecommons.org/licenses/by/2.0/', 7001, 8,
        md5(photo_id)[:10], md5(photo_id)[11:20], 'jpg', 0
    FROM photos
) TO {path} (FORMAT csv, HEADER false, DELIMITER '\t', QUOTE '')
"""


def run() -> list[Measurement]:
    with TemporaryDirectory() as name:
        folder = Path(name)
        table, yfcc, export = folder / "photos.csv", folder / "yfcc.tsv", folder / "export"
        more = folder / "more.csv"
        with duckdb.connect() as source:
            source.execute("SET enable_progress_bar = false")
            source.execute(_PHOTOS.format(rows=ROWS))
            source.execute(_TABLE.format(path=literal(str(table))))
            source.execute(_YFCC.format(path=literal(str(yfcc))))
            _write_export(source, export)
            source.execute(_MORE.format(rows=ROWS // 100, path=literal(str(more))))
        whole = _compare(f"Load a photo table of {ROWS:,} rows", table, "read_csv", table)
        return [
            whole,
            _add(table, more, whole.seconds),
            _limited(table),
            _small(more),
            _compare(f"Load {ROWS:,} rows of YFCC100M", yfcc, "read_csv", yfcc),
            _compare(
                f"Load an export of {EXPORT_FILES:,} files", export, "read_json", export / "*"
            ),
        ]


def _compare(job: str, source: Path, reader: str, files: Path) -> Measurement:
    seconds, count, megabytes = _in_new_process(_load, source)
    peer_seconds, peer_count, _ = _in_new_process(_copy, source, reader, files)
    assert count == peer_count
    note = f"{megabytes:,} MB at most; the peer neither checks, cleans nor merges"
    return Measurement(job, seconds, f"DuckDB {reader}", peer_seconds, note)


def _add(table: Path, more: Path, whole_seconds: float) -> Measurement:
    seconds, count, _ = _in_new_process(_load, more, table)
    return Measurement(
        f"Load {count:,} more rows into those", seconds, "the first load", whole_seconds
    )


def _limited(table: Path) -> Measurement:
    path = table.with_name("limited.duckdb")
    seconds, gigabytes = command("load", path, table, "--memory-limit", "1GB")
    job = f"Load {ROWS:,} rows under --memory-limit 1GB, command line"
    return Measurement(job, seconds, note=f"{gigabytes:.2f} GB at most")


def _small(table: Path) -> Measurement:
    seconds, _ = command("load", table.with_name("small.duckdb"), table)
    return Measurement(f"Load {ROWS // 100:,} rows into a new file, command line", seconds)


def _in_new_process(work: Callable[..., int], *arguments: object) -> tuple[float, int, int]:
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(_measured, work, *arguments).result()


def _measured(work: Callable[..., int], *arguments: object) -> tuple[float, int, int]:
    import_module("storyline.loaders")
    seconds, count = timed(lambda: work(*arguments))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return seconds, count, peak >> (20 if sys.platform == "darwin" else 10)


def _load(source: Path, beside: Path | None = None) -> int:
    summary = storyline.connect(f"{beside or source}.duckdb").load(source, topic="synthetic")
    return summary.filter(outcome="added")["count"].item()


def _copy(source: Path, reader: str, files: Path) -> int:
    with duckdb.connect(f"{source}.peer.duckdb") as peer:
        peer.execute("SET enable_progress_bar = false")
        statement = f"CREATE TABLE copied AS FROM {reader}({literal(str(files))})"
        return peer.execute(statement).fetchall()[0][0]


def _write_export(source: duckdb.DuckDBPyConnection, folder: Path) -> None:
    folder.mkdir()
    rows = source.execute(f"FROM photos LIMIT {EXPORT_FILES}").fetchall()
    for photo_id, _user, taken_at, title, description, tags, lat, lon in rows:
        geo = (
            []
            if lat is None
            else [{"latitude": f"{lat * 1e6:.0f}", "longitude": f"{lon * 1e6:.0f}"}]
        )
        record = {
            "id": photo_id,
            "name": title,
            "description": description or "",
            "date_taken": str(taken_at),
            "date_imported": "2015-06-10 11:20:05",
            "photopage": f"https://www.flickr.com/photos/70000001@N00/{photo_id}/",
            "original": f"https://live.staticflickr.com/65535/{photo_id}_0b48beabab_o.jpg",
            "license": "All Rights Reserved",
            "geo": geo,
            "albums": [{"id": f"7215{taken_at:%Y%m%d}", "title": f"{taken_at:%d %B %Y}"}],
            "tags": [{"tag": tag} for tag in tags or ()],
            "privacy": "public",
        }
        (folder / f"photo_{photo_id}.json").write_text(json.dumps(record, indent=1))
