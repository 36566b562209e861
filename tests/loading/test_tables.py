"""Tables as people save them give what a clean one gives, or a message that names the cause."""

import bz2
import csv
import gzip
import io
import json
from datetime import datetime

import polars as pl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from storyline import StorylineError
from storyline.loaders import read_table
from storyline.loaders.tables import delimited
from storyline.loaders.values.times import parse_times
from tests.loading.helpers import column, load, photos

HEADER = "photo_id,user_id,taken_at,title,lat,lon\n"
CLEAN = (
    HEADER + '5021277494,ann,2020-08-09 14:16:00,"Zürich, Straße",47.5,-9.25\n'
    "5021277495,bo,2020-08-19 09:05:30,Café,,\n"
)
EXPECTED = [
    ("5021277494", "ann", datetime(2020, 8, 9, 14, 16), "Zürich, Straße", 47.5, -9.25),
    ("5021277495", "bo", datetime(2020, 8, 19, 9, 5, 30), "Café", None, None),
]
FRAME = pl.read_csv(CLEAN.encode(), try_parse_dates=True)


def saved(write):
    write(buffer := io.BytesIO())
    return buffer.getvalue()


def retimed(form):
    return FRAME.with_columns(pl.col("taken_at").dt.strftime(form)).write_csv()


FORMS = {
    "byte-order mark": lambda: CLEAN.encode("utf-8-sig"),
    "cp1252": lambda: CLEAN.encode("cp1252"),
    "UTF-16 with tabs": lambda: FRAME.write_csv(separator="\t").encode("utf-16"),
    "decomposed accents": lambda: CLEAN.replace("é", "e\u0301"),
    "old Mac line ends": lambda: CLEAN.replace("\n", "\r"),
    "decimal commas": lambda: FRAME.write_csv(separator=";", decimal_comma=True),
    "title rows": lambda: 'sep=,\n"My photos,\nall of them"\n\n' + CLEAN + ",,,,,\n \n",
    "spaces": lambda: CLEAN.replace(",", ", ").replace(",  S", ", S"),
    "other names": lambda: CLEAN.replace(HEADER, "ID,Owner,Date Taken,Title,Latitude (deg),LNG\n"),
    "ragged ends": lambda: CLEAN.replace("-9.25", "-9.25,,").replace("Café,,", "Café"),
    "closing separators": lambda: HEADER + CLEAN.removeprefix(HEADER).replace("\n", ",\n"),
    "two files joined": lambda: CLEAN.replace("5021277495", HEADER + "5021277495"),
    "ids as floats": lambda: FRAME.cast({"photo_id": pl.Float64}).write_csv(),
    "day first": lambda: retimed("%d.%m.%Y %H:%M:%S"),
    "month first": lambda: retimed("%-m/%-d/%y %-I:%M:%S %p"),
    "date and time apart": lambda: (
        retimed("%F,%T")
        .replace('"20', "20")
        .replace(':00"', ":00")
        .replace(':30"', ":30")
        .replace("taken_at", "Date,Time")
    ),
    "gzip": lambda: gzip.compress(CLEAN.encode()),
    "two bzip2 streams": lambda: b"".join(
        bz2.compress(p.encode()) for p in (CLEAN[:50], CLEAN[50:])
    ),
    "Parquet": lambda: saved(FRAME.write_parquet),
    "workbook": lambda: saved(lambda file: FRAME.write_excel(file, position="B3")),
    "JSON Lines": FRAME.write_ndjson,
    "JSON list": lambda: (
        "// export\n" + json.dumps({"data": json.loads(FRAME.write_json())}, indent=1)
    ),
}


@pytest.fixture
def table(tmp_path):
    def write(content, name="table"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return write


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_photos(scratch, table, form):
    assert load(scratch, table(FORMS[form]())) == {"added": 2}
    assert scratch.execute(f"SELECT {HEADER} FROM photos ORDER BY photo_id") == EXPECTED


@pytest.mark.parametrize(
    ("text", "offset"),
    [
        ("2020-08-19T14:05:00+0200", "+02:00"),
        ("2020-08-19T14:05:00.000Z", "+00:00"),
        ("2020-08-19 14:05-03:30", "-03:30"),
        ("2020:08:19 14:05:00", None),
        ("2020/8/19 14:05", None),
        ("20200819_140500", None),
        ("Wed, 19 Aug 2020 14:05:00 GMT", "+00:00"),
        ("August 19th, 2020 at 2:05 p.m.", None),
        ("1597845900", None),
        ("1597845900000", None),
        ("44062.586805556", None),
    ],
)
def test_times_keep_their_wall_clock(text, offset):
    others = ["2020-08-19 14:05:00", None, "2020-02-30 10:00:00", "2020", "soon"]
    times, offsets = parse_times(pl.Series([text, *others, text]))
    time = datetime(2020, 8, 19, 14, 5)
    assert times.to_list() == [time, time, None, None, None, None, time]
    assert offsets.gather([0, 1, 6]).to_list() == [offset, None, offset]


def test_placeholder_and_impossible_times_are_not_usable(scratch):
    statuses = {
        "1970-01-01 01:00:00": "invalid",
        "4501-01-02 10:00:00": "invalid",
        "1938-07-14 11:20:00": "ok",
        "2040-07-14 11:20:00": "ok",
        "NULL": "missing",
    }
    load(scratch, photos("abcde", taken_at=list(statuses)))
    assert column(scratch, "time_status") == list(statuses.values())


def test_day_and_month_are_settled_by_the_whole_column(scratch, table, monkeypatch):
    monkeypatch.setattr(delimited, "MOST_ROW_BYTES", 128)
    unclear = HEADER + "".join(f"{n},u,03/04/2020 10:00,,,\n" for n in range(100))
    with pytest.raises(StorylineError, match=r"'03/04/2020 10:00' in row 2.*--dates"):
        load(scratch, table(unclear))
    with pytest.raises(StorylineError, match="mixes"):
        load(scratch, table(unclear + "x,u,03/13/2020,,,\ny,u,13/03/2020,,,\n"))
    load(scratch, table(unclear + "x,u,03/13/2020 10:00,,,\n"))
    assert set(column(scratch, "month(taken_at)")) == {3}
    load(scratch, table(unclear), dates="day-first")
    assert column(scratch, "month(taken_at)").count(4) == 100


def test_bad_rows_are_set_aside_with_their_place(scratch, table, monkeypatch):
    monkeypatch.setattr(delimited, "MOST_ROW_BYTES", 256)
    rows = [f"{n},u,2020-08-09 14:16:00,t,," for n in range(2, 200)]
    bad = {
        3: ("a,u,2020-08-09 14:16:00,too,many,cells,here", "malformed_row"),
        90: ("b,u", "malformed_row"),
        91: (",u,2020-08-09 14:16:00,t,,", "no_id"),
        150: ("c,NULL,2020-08-09 14:16:00,t,,", "no_user"),
        199: ("5.02128E+10,u,2020-08-09 14:16:00,t,,", "rounded_id"),
    }
    rows[20] = ""
    for place, (text, _) in bad.items():
        rows[place - 2] = text
    assert load(scratch, table(HEADER + "\n".join(rows)))["added"] == 192
    assert set(scratch.execute("SELECT location, reason FROM rejected_rows")) == {
        (f"row {place}", reason) for place, (_, reason) in bad.items()
    }


def test_a_stray_quote_swallows_nothing_silently(scratch, table):
    rows = 'id,owner,datetaken,title\n1,u,2020-08-09 14:16,"Big\n2,u,2020-08-09 14:17,b\n3,u,,{}\n'
    assert load(scratch, table(rows.format("c"))) == {
        "added": 3,
        ("without usable time", "missing"): 1,
    }
    summary = load(scratch, table(rows.format('"c, d"') + "4,u,2020-08-09 14:19,e\n"))
    assert summary == {"added": 1, ("set aside", "malformed_row"): 1}


@pytest.mark.parametrize(
    ("header", "options", "message"),
    [
        ("userid,owner,datetaken", {}, "userid, owner, datetaken. Add --column photo_id=userid"),
        ("id,owner,nsid,datetaken", {}, "user_id could be 'owner' or 'nsid'"),
        ("id,owner,datetaken", {"codeword": "plaec"}, "--codeword: no source has a column 'plaec'"),
        ("id,owner,datetaken", {"columns": {"title": "nom"}}, "no source has a column 'nom'"),
        ("id,owner,datetaken", {"columns": {"nom": "title"}}, "OURS=THEIRS"),
    ],
)
def test_unclear_columns_are_named(scratch, table, header, options, message):
    with pytest.raises(StorylineError, match=message):
        load(scratch, table(f"{header}\n1,2,2020-08-09 14:16\n"), **options)
    assert column(scratch, "photo_id") == []


@pytest.mark.parametrize(
    ("cells", "tags"),
    [
        (["old town,sea", "new york"], [["old town", "sea"], ["new york"]]),
        (["old  town a:b=c", '"new york" sea'], [["old", "town"], ["new york", "sea"]]),
        (["['old town', 'sea']", "['new york']", "[]"], [["old town", "sea"], ["new york"], None]),
        ([["old town, west", ""], []], [["old town, west"], None]),
    ],
)
def test_tags_are_parted_as_the_column_suggests(scratch, cells, tags):
    frame = pl.DataFrame({"photo_id": range(len(cells)), "taken_at": None, "tags": cells})
    load(scratch, frame, user="u")
    assert column(scratch, "tags") == tags


def test_friendships_and_memberships(scratch, table):
    links = table("user_a;user_b;weight\na;b;0,5\na;c;\nb;b;1\nb;c;-1\nb;d;much\n", "links")
    groups = table("user_id,group_id\na,g\na,g\n,g\n", "groups")
    assert load(scratch, links, groups) == {
        "friendships added": 2,
        "memberships added": 1,
        ("set aside", "bad_weight"): 2,
        ("set aside", "self_link"): 1,
        ("set aside", "no_user"): 1,
    }
    assert load(scratch, table("user_a,user_b,weight\na,c,3\n")) == {"friendships updated": 1}
    assert scratch.execute("FROM _internal.user_links ORDER BY ALL") == [
        ("a", "b", 0.5),
        ("a", "c", 3),
    ]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(st.text('ab é東,;"\n|', max_size=8).map(str.strip), min_size=1, max_size=6),
    st.sampled_from(",;\t|"),
)
def test_read_table_returns_what_the_csv_module_wrote(table, labels, separator):
    rows = [(str(number), label or None) for number, label in enumerate(labels)]
    csv.writer(text := io.StringIO(), delimiter=separator).writerows([("ID", "Place"), *rows])
    frame = read_table(table(text.getvalue()), ["photo_id", "place"], optional=["event"])
    assert frame.columns == ["photo_id", "place"]
    assert frame.rows() == rows


def test_a_real_crawl(scratch, real_data):
    summary = load(scratch, real_data / "raw/lake-constance.csv")
    assert summary["added"] == 15_945
    assert summary["without usable time", "unknown"] == 461
    assert any("Überlingen" in (title or "") for title in column(scratch, "title"))
