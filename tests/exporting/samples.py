"""What the exporting tests plant in their database, and how they read exports back."""

import json
from zipfile import ZipFile

import duckdb
import polars as pl

SECRET_FOLDER = "secret_home"
OTHER_TOPIC = "o'ther/<&>"
LONER = "99887766@N01"
RARE_PLACE = "Zebediah Cottage"
AWKWARD_TEXTS = [
    "=1+1",
    "'=1+1",
    '@home, "quoted"\nsecond line',
    "-5",
    "x;=1+1;",
    'a\t+1\n"=2";"@3',
    "NULL",
    "back\\slash \\N",
    "",
    " padded ",
    "苏州 🎆",
    "<r><t>markup</t></r>",
    "https://example.org/page",
    "bell\x07 and _x0041_",
]
MACRO_CALLS = {
    "clock_kernel": "SELECT clock_kernel(1430, 10, 60)",
    "compare_moves": "FROM compare_moves('sea', 'season')",
    "compare_visits": "FROM compare_visits('sea', 'locals')",
    "friend_scores": "FROM friend_scores('u0-00001')",
    "graph_minute": "SELECT graph_minute('sea', TIME '12:10')",
    "is_local": "SELECT is_local(TIMESTAMP '2020-01-01', TIMESTAMP '2020-06-01', 7)",
    "kernel_weights": "FROM kernel_weights('sea', 720)",
    "known_codeword": "SELECT known_codeword('sea', 'beach')",
    "known_topic": "SELECT known_topic('sea')",
    "representative_photos": "FROM representative_photos('sea', 'beach', TIME '12:00')",
    "story_path": "FROM story_path('sea', 'station', TIME '12:00', 5)",
    "typical_story": "FROM typical_story('sea')",
    "what_follows": "FROM what_follows('sea', 'station', TIME '12:00')",
}


def query(path, text):
    with duckdb.connect(path, read_only=True) as connection:
        return connection.sql(text).pl()


def tables_of(path):
    """Every table of a snapshot or a Parquet folder."""
    if path.is_dir():
        return {file.stem: pl.read_parquet(file) for file in path.glob("*.parquet")}
    with duckdb.connect(path, read_only=True) as connection:
        names = connection.sql("SHOW TABLES").fetchall()
        return {name: connection.table(name).pl() for (name,) in names}


def text_of(path):
    """All that an export shows, and its raw bytes too."""
    files = sorted(path.iterdir()) if path.is_dir() else [path]
    parts = [file.read_bytes().decode(errors="replace") for file in files]
    if path.suffix == ".xlsx":
        with ZipFile(path) as archive:
            parts += [archive.read(name).decode() for name in archive.namelist()]
    elif path.suffix == ".duckdb" or path.is_dir():
        parts += [str(frame.rows()) for frame in tables_of(path).values()]
    return "\n".join(parts)


def stored_text(path):
    """A database's raw bytes and, as its strings may be compressed, the rows of all its tables."""
    parts = [path.read_bytes().decode(errors="replace")]
    with duckdb.connect() as connection:
        connection.execute(f"ATTACH '{path}' AS stored (READ_ONLY); USE stored")
        tables = connection.sql("SELECT schema_name, table_name FROM duckdb_tables()").fetchall()
        parts += [str(connection.sql(f'FROM "{a}"."{b}"').fetchall()) for a, b in tables]
    return "\n".join(parts)


def comparable(rows):
    """Rows as JSON would give them, in one order and with floats rounded."""
    parsed = json.loads(json.dumps(rows, default=str), parse_float=lambda x: round(float(x), 6))
    return sorted(parsed, key=str)
