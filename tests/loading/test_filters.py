import pytest

from storyline import StorylineError
from tests.loading.helpers import SAMPLES, column, load, photos

TABLE = photos(
    "abcdef",
    title=["WEDDING day", "Weddings", None, "苏州婚礼wedding", "Café (c++)", None],
    tags=[None, None, "newyork,wedding", None, None, None],
    taken_at=[
        f"2020-05-{day}"
        for day in ("02 10:00", "02 17:00", "03 00:30", "03 23:59", "09 10:00", "09 20:00")
    ],
    lat=[10, 10, 10, None, 50, None],
    lon=[179, -179, 0, None, 0, None],
)


@pytest.mark.parametrize(
    ("options", "kept"),
    [
        ({"match": "wedding"}, "acd"),
        ({"match": ["CAFE", "New York", "婚礼"]}, "cde"),
        ({"match": "(c++)"}, "e"),
        ({"match": "wedding", "exclude": "day"}, "cd"),
        ({"bbox": "170,0,-170,20"}, "ab"),
        ({"bbox": (-1, 0, 1, 60), "until": "2020-05-03"}, "c"),
        ({"since": "2020-05-03", "until": "2020-05"}, "cdef"),
        ({"match": ["day", "cafe"], "whole_streams": True}, "abce"),
        ({"match": "day", "exclude": "weddings", "whole_streams": True}, "ac"),
    ],
)
def test_filters(scratch, options, kept):
    assert load(scratch, TABLE, **options) == {"added": len(kept), "filtered out": 6 - len(kept)}
    assert column(scratch, "photo_id") == list(kept)


def test_whole_streams_from_a_compressed_dump(scratch):
    load(scratch, SAMPLES / "yfcc_23col/input", match="city marathon", whole_streams=True)
    assert column(scratch, "photo_id") == ["7150000001", "7150000002", "7150000009"]


def test_pictures_of_unmatched_photos_stay_out(scratch):
    load(scratch, SAMPLES / "gallery_dl/input", SAMPLES / "vist/input", match=["summit", "guests"])
    assert column(scratch, "photo_id") == ["2700000001", "28000000032"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"match": "funeral"}, "match none of the 6 photos"),
        ({"bbox": "1,2,3"}, "WEST,SOUTH,EAST,NORTH"),
        ({"since": "01/02/2020"}, "--since takes a date"),
        ({"whole_streams": True}, "needs a filter"),
    ],
)
def test_a_useless_filter_is_an_error(scratch, options, message):
    with pytest.raises(StorylineError, match=message):
        load(scratch, TABLE, **options)
