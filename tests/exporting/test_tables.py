import csv
import io
import re
from datetime import datetime

import openpyxl
import polars as pl
import pytest
import sqlglot
from hypothesis import given
from hypothesis import strategies as st
from openpyxl.utils.escape import unescape
from polars.testing import assert_frame_equal

from storyline import StorylineError, connect
from storyline.demo.generator import generate
from storyline.publishing import spreadsheet
from storyline.publishing.exporting import workbook
from storyline.publishing.exporting.tables import star_files
from tests.exporting.samples import AWKWARD_TEXTS, OTHER_TOPIC, query, tables_of

PLAIN_TYPES = {"VARCHAR", "INTEGER", "BIGINT", "DOUBLE", "BOOLEAN", "DATE", "TIMESTAMP"}


@pytest.fixture(scope="module")
def star(source_path, tmp_path_factory):
    folder = tmp_path_factory.mktemp("star") / "out"
    with connect(source_path) as database:
        database.export(folder)
    return tables_of(folder)


def test_parquet_equals_the_source(star, source):
    assert star.keys() == {*star_files(), "data_dictionary"}
    for name, file in star_files().items():
        assert_frame_equal(star[name], source.sql(file.text), check_dtypes=False)
    for table, relation in [
        ("dim_photo", "photos"),
        ("dim_event", "events"),
        ("fact_photo", "photo_topics"),
        ("fact_move", "moves"),
        ("fact_edge", "storyline_edges"),
        ("fact_visit", "visits"),
        ("fact_summary_edge", "storyline_summary"),
        ("dim_stream", "streams"),
        ("dim_itinerary", "itineraries"),
        ("fact_itinerary_stream", "itinerary_streams"),
        ("fact_codeword_stats", "codeword_stats"),
    ]:
        assert len(star[table]) == len(source.sql(f"FROM {relation}")) > 0


def test_comparisons_and_stops_are_those_of_the_macros_and_lists(star, source):
    columns = ["group_name", "users", "share", "low", "p_value", "is_different"]
    for what, topic, by in [("move", "sea", "month"), ("visit", OTHER_TOPIC, "part of day")]:
        assert_frame_equal(
            star[f"fact_{what}_comparison"].filter(topic=topic, compared_by=by)[columns],
            source.sql(f"FROM compare_{what}s($topic, $by)", topic=topic, by=by)[columns],
            check_row_order=False,
        )
    stops = star["fact_itinerary_stop"].group_by("itinerary_key", maintain_order=True).agg("label")
    lists = source.sql("SELECT stops FROM itineraries ORDER BY topic, itinerary_id")
    assert stops["label"].to_list() == lists["stops"].to_list()


def test_the_dictionary_describes_every_column(star):
    dictionary = star["data_dictionary"]
    listed = dictionary.select("table_name", "column_name").rows()
    assert set(listed) == {(name, column) for name in star_files() for column in star[name].columns}
    assert dictionary.filter(pl.col("description").is_null()).rows() == []
    assert dictionary["table_description"].str.starts_with("One row per").all()
    assert set(dictionary["data_type"]) <= PLAIN_TYPES


def test_keys_are_unique_and_every_reference_holds(star):
    references = star["data_dictionary"].drop_nulls("dimension")
    assert set(references["dimension"]) == {name for name in star if name.startswith("dim_")}
    for table, column, dimension in references["table_name", "column_name", "dimension"].rows():
        keys = star[dimension].to_series(0)
        assert keys.is_unique().all()
        assert set(star[table][column].drop_nulls()) <= set(keys), (table, column)


def test_csv_equals_parquet_once_the_guard_is_removed(star, source, tmp_path):
    source.export(tmp_path / "out", format="csv")
    guard = r"""(^|[;\t\r\n])'(['"]*[=+@-])"""
    for name, expected in star.items():
        read = pl.read_csv(tmp_path / "out" / f"{name}.csv", schema=expected.schema)
        texts = pl.col(pl.String)
        assert not any(read.select(texts.str.contains(r"^[=+\-@]").any()).row(0))
        assert_frame_equal(read.with_columns(texts.str.replace_all(guard, "$1$2")), expected)
    assert set(AWKWARD_TEXTS) <= set(star["dim_photo"]["description"])


def test_xlsx_equals_parquet_and_holds_no_formula(star, source, tmp_path):
    names = ["dim_photo", "dim_topic", "dim_event", "fact_itinerary_stream"]
    source.export(tmp_path / "out.xlsx", table=names)
    book = openpyxl.load_workbook(tmp_path / "out.xlsx", read_only=True)
    assert set(book.sheetnames) == {*names, "data_dictionary"}
    for name, expected in zip(names, map(star.get, names), strict=True):
        header, *rows = book[name].iter_rows(max_col=expected.width)
        assert [cell.value for cell in header] == expected.columns
        assert all(cell.data_type != "f" for row in rows for cell in row)
        values = [
            [unescape(cell.value) if cell.data_type == "s" else cell.value for cell in row]
            for row in rows
        ]
        expected = expected.cast({pl.Date: pl.Datetime("us")})
        read = pl.DataFrame(values, expected.schema, orient="row")
        # Excel keeps milliseconds only, and the time of a build is finer.
        assert_frame_equal(*(each.drop("built_at", strict=False) for each in (read, expected)))


def test_a_long_table_continues_on_further_sheets(source, tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(workbook, "SHEET_ROWS", 10)
    source.export(tmp_path / "out.xlsx", query="FROM range(25)")
    book = openpyxl.load_workbook(tmp_path / "out.xlsx")
    assert book.sheetnames == ["query", "query_2", "query_3"]
    assert [row[0] for sheet in book for row in list(sheet.values)[1:]] == list(range(25))
    assert "continues in query_2" in caplog.text


@pytest.mark.parametrize("text", ["ab" * 20_000, "🎆" * 17_000], ids=["letters", "emoji"])
def test_a_long_text_continues_in_another_sheet(source, tmp_path, text, caplog):
    source.export(tmp_path / "out.xlsx", query=f"SELECT '{text}' AS text")
    book = openpyxl.load_workbook(tmp_path / "out.xlsx")
    rest = list(book["long_texts"].values)[1:]
    assert {row[:2] for row in rest} == {("query", "A2")}
    assert book["query"]["A2"].value + "".join(row[3] for row in rest) == text
    assert "long_texts" in caplog.text


def test_xlsx_writes_what_excel_would_alter_as_text(source, tmp_path):
    source.export(tmp_path / "out.xlsx", query="SELECT 1234567890123456789, DATE '1850-01-02', 1.5")
    [_header, row] = openpyxl.load_workbook(tmp_path / "out.xlsx").active.values
    assert row == ("1234567890123456789", "1850-01-02", 1.5)


def test_a_query_gets_plain_types(source, tmp_path):
    source.export(
        tmp_path / "out.parquet",
        query="""SELECT sum(1) AS huge, [1, 2] AS list, {a: 'é'} AS struct, 'nan'::DOUBLE AS nan,
            7::UTINYINT AS unsigned, TIME '19:00' AS time, INTERVAL 2 MINUTE AS span,
            TIMESTAMPTZ '2021-01-01 12:00+02' AS zoned, 'a'::BLOB AS blob; -- done""",
    )
    read = pl.read_parquet(tmp_path / "out.parquet")
    assert read.rows() == [
        (1, "[1,2]", '{"a":"é"}', None, 7, "19:00:00", 120.0, datetime(2021, 1, 1, 10), "YQ==")
    ]
    assert (read["huge"].dtype, read["unsigned"].dtype) == (pl.Int64, pl.Int32)


def test_a_query_may_read_macros_the_star_schema_and_own_tables(source, tmp_path):
    text = """SELECT target, (SELECT count(*) FROM Notes JOIN dim_user USING (user_id)) AS '=n'
        FROM what_follows('sea', 'station', '12:00')"""
    source.export(tmp_path / "out.csv", query=text)
    header, *rows = csv.reader((tmp_path / "out.csv").read_text().splitlines())
    assert header == ["target", "'=n"]
    assert sorted(rows) == [["harbour", "27"], ["promenade", "27"]]


def test_a_query_may_pivot(source, tmp_path):
    query = "PIVOT (SELECT topic, users FROM codewords) ON topic USING max(users)"
    source.export(tmp_path / "out.parquet", query=query)
    assert pl.read_parquet(tmp_path / "out.parquet").to_dicts() == [{OTHER_TOPIC: 6, "sea": 21}]


def test_tables_narrow_an_export(source, tmp_path):
    written = source.export(tmp_path / "out.duckdb", table=["codewords", "dim_event"])
    assert tables_of(tmp_path / "out.duckdb").keys() == set(written["table"])
    assert set(written["table"]) == {"codewords", "dim_event", "data_dictionary"}
    assert_frame_equal(
        query(tmp_path / "out.duckdb", "FROM codewords"),
        source.sql("FROM codewords"),
        check_row_order=False,
    )


def test_a_topic_narrows_every_relation(source, tmp_path):
    source.export(tmp_path / "out.duckdb", topic=OTHER_TOPIC)
    tables = tables_of(tmp_path / "out.duckdb")
    assert len(tables["photos"]) == 200
    for name, frame in tables.items():
        assert not re.search(r"'sea'|[pua]0-\d", str(frame.rows())), name


@pytest.mark.parametrize("delimiter", ",;\t")
def test_no_cell_is_a_formula_in_any_locale(source, cli, tmp_path, delimiter):
    text = "SELECT photo_id, description, [description] AS listed FROM photos"
    source.export(tmp_path / "out.csv", query=text)
    printed = cli("sql", source.path, text, "--format", "csv").out
    for written in ((tmp_path / "out.csv").read_bytes().decode(), printed):
        rows = csv.reader(io.StringIO(written, newline=""), delimiter=delimiter)
        assert [cell for row in rows for cell in row if re.match(r'"*[=+@-]', cell)] == []


@given(st.text("=+-@'\";\t\r\n,a", max_size=12))
def test_the_guard_can_be_removed(text):
    assert re.sub(spreadsheet.GUARD, "", spreadsheet.as_text(text)) == text


@pytest.mark.parametrize(("dialect", "null"), [("postgres", ""), ("mysql", "NULL")])
def test_ddl_matches_the_files(source, tmp_path, dialect, null):
    """test_servers.py loads them, where the servers are installed."""
    query = "SELECT TRUE AS yes, NULL::DOUBLE AS lat, 'NULL' AS word, now() AS at"
    source.export(tmp_path / "out", format="csv", table="fact_visit", query=query, ddl=dialect)
    for table in sqlglot.parse((tmp_path / "out" / "schema.sql").read_text(), dialect):
        with (tmp_path / "out" / f"{table.this.this.name}.csv").open() as file:
            assert next(csv.reader(file)) == [column.name for column in table.this.expressions]
    word = '"NULL"' if null else "NULL"
    assert f"\n1,{null},{word}," in (tmp_path / "out" / "query.csv").read_text()


def test_a_folder_may_have_a_dot_in_its_name(source, tmp_path):
    (tmp_path / "mine.old").mkdir()
    for name in ("2024.05", "mine.old"):
        source.export(tmp_path / name, table="topics")
        assert (tmp_path / name / "topics.parquet").is_file()


def test_equal_times_make_no_order_in_an_event_log(database, tmp_path):
    photos = generate(200, users=6).photos
    database.load(photos.with_columns(pl.col("taken_at").dt.truncate("1h")), codeword="activity")
    database.build()
    # Whatever the decoder makes of equal times.
    database.sql(
        "UPDATE _internal.album_members SET is_ordered = TRUE;"
        "UPDATE _internal.album_labels SET event_id = 1 + position // 3 % 2,"
        "segment = position // 3",
        write=True,
    )
    database.export(tmp_path / "out", table=["event_log", "album_event_log"])
    steps = {}
    for name in ("event_log", "album_event_log"):
        log = tables_of(tmp_path / "out")[name]
        before = pl.col("activity", "end_timestamp").shift().over("case_id").name.prefix("last_")
        steps[name] = log.with_columns(before).drop_nulls("last_activity")
        assert set(steps[name]["last_end_timestamp"] < steps[name]["timestamp"]) == {True}
    moves = database.sql("SELECT source, target FROM moves WHERE descriptor = 'activity'")
    assert sorted(steps["event_log"]["last_activity", "activity"].rows()) == sorted(moves.rows())


def test_an_unbuilt_topic_is_exported_with_a_warning(database, tmp_path, caplog):
    database.load(generate(20).photos, topic="new")
    database.export(tmp_path / "out")
    tables = tables_of(tmp_path / "out")
    assert (len(tables["dim_photo"]), len(tables["fact_edge"])) == (20, 0)
    assert "not up to date" in caplog.text


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("out", {"topic": "see"}, "Try 'sea'"),
        ("out", {"table": "photo"}, "'photos'"),
        ("out", {"query": "DELETE FROM photos"}, "one SELECT"),
        ("out", {"query": "SELECT 1; SELECT 2"}, "one SELECT"),
        ("out", {"ddl": "postgresql"}, "postgres or mysql"),
        ("out", {"ddl": "tsql"}, "postgres or mysql"),
        ("out", {"format": "xls"}, "Try 'xlsx'"),
        ("out", {"by_time": True}, "gexf or graphml"),
        ("out", {"min_users": 1000}, "Lower --min-users"),
        ("out.xlsx", {"ddl": "postgres"}, "Name a folder"),
        ("out.xlsx", {"format": "csv"}, "no name for"),
        ("out.gexf", {"table": "photos"}, "For a graph"),
        ("out.png", {}, r"no export to \.png"),
        ("out.7z", {"format": "csv"}, "no name for"),
        ("out.txt", {"format": "xlsx"}, "no name for"),
        ("out.csv", {}, "holds one table"),
        ("out", {"descriptor": "txet"}, "Try 'text'"),
        ("missing/out", {}, "does not exist"),
    ],
)
def test_mistakes_are_named_and_leave_nothing(source, tmp_path, name, options, message):
    with pytest.raises(StorylineError, match=message):
        source.export(tmp_path / name, **options)
    assert list(tmp_path.iterdir()) == []


def test_the_command_reports_on_standard_error(cli, source_path, tmp_path):
    outcome = cli("export", source_path, tmp_path / "out", "--format", "csv", "--table", "topics")
    assert (outcome.out, "topics (2)" in outcome.err) == ("", True)
    assert (tmp_path / "out" / "topics.csv").is_file()
