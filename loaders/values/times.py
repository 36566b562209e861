"""Times as people and programs write them."""

import re
from datetime import date

import polars as pl

from storyline.loaders.values.text import clean_value, first_value, without_thousands

YEAR_LAST = r"^\s*(\d{1,2})[-/.] ?(\d{1,2})[-/.] ?(\d{4}|\d\d)\b"
"""A date whose first two numbers are the day and the month, in either order."""

YEAR_FIRST = {"day-first": "$3~$2~$1", "month-first": "$3~$1~$2"}
"""Its replacements: the one form that `parse_times` brings every written date into."""

# How the months' names start in English and in its neighbours.
_MONTH_STARTS = (
    "jan jän ene gen, feb fév fev, mar mär mrz maa, apr avr abr, may mai mag mei, jun juin giu, "
    "jul juil lug, aug aoû aou ago, sep set, oct okt ott out, nov, dec dez déc dic"
)
_MONTHS = {
    start: str(number)
    for number, starts in enumerate(_MONTH_STARTS.split(","), 1)
    for start in starts.split()
}
_MONTH = rf"({'|'.join(_MONTHS)})\p{{L}}*\.?"
_DAY = r"(\d{1,2})(?:st|nd|rd|th|\.)?"
_TIME = (
    r"^(?<year>\d{4}|\d\d)~(?<month>\w+)~(?<day>\d{1,2})"
    r"(?:(?:[ ,t_:]+| at )(?<hour>\d{1,2})[:.](?<minute>\d\d)"
    r"(?:[:.](?<second>\d\d)(?<fraction>[.,]\d+)?)? ?(?<half>[ap])?(?:\.?m\.?)?)?"
    r" ?(?<utc>z|utc|gmt)?(?:(?<hours>[+-]\d\d):?(?<minutes>\d\d)?)?"
    # A zone's name says nothing that the wall clock needs.
    r"(?: ?[a-z]{2,3}t| ?uhr| ?\[[\w/+-]+\]| \([\w ]+\))?$"
)
_ISO_TIME = re.compile(r"[\d-]{10}([ T])\d\d:\d\d(:\d\d)?(\.\d+)?(Z|[+-]\d\d:\d\d)?")
_SPREADSHEET_EPOCH_DAYS = 25569


def parse_times(text: pl.Series) -> tuple[pl.Series, pl.Series | None]:
    """The wall-clock times, NULL where unreadable, and their offsets if any are written."""
    times, offsets = _from_usual_form(text)
    # A format also takes the year 24 from 24-01-31.
    is_read = times.dt.year() >= 100
    if is_read.sum() == text.count():
        return times, offsets
    rows = (text.is_not_null() & ~is_read.fill_null(False)).arg_true()
    spelled = text.gather(rows)
    rest, rest_offsets = _from_numbers(spelled), None
    if rest.has_nulls():
        written, rest_offsets = _from_words(spelled)
        rest = rest.fill_null(written)
        offsets = text.clear(len(text)) if offsets is None else offsets
    return times.scatter(rows, rest), None if offsets is None else offsets.scatter(
        rows, rest_offsets
    )


def parse_instants(text: pl.Series) -> pl.Series:
    """Times in UTC."""
    times, offsets = parse_times(text)
    if offsets is None:
        return times
    minutes = offsets.str.replace(":", "").cast(pl.Int32).fill_null(0)
    minutes = minutes.sign() * (minutes.abs() // 100 * 60 + minutes.abs() % 100)
    return pl.select(pl.lit(times) - pl.duration(minutes=pl.lit(minutes))).to_series()


def clean_offset(text: pl.Series) -> pl.Series:
    """As +02:00, from that, +0200, UTC+2 or Z."""
    form = r"^(?:UTC|GMT)?(?<sign>[+-])?(?<hours>1[0-4]|0?\d)(?::?(?<minutes>[0-5]\d)|\.0)?$"
    parts = text.str.strip_chars().str.replace(r"^(Z|UTC|GMT)$", "0").str.extract_groups(form)
    sign, hours, minutes = pl.col("sign"), pl.col("hours"), pl.col("minutes")
    offset = pl.format("{}{}:{}", sign.fill_null("+"), hours.str.zfill(2), minutes.fill_null("00"))
    return parts.struct.unnest().select(offset).to_series().fill_null(clean_value(text))


def _from_usual_form(text: pl.Series) -> tuple[pl.Series, pl.Series | None]:
    """The quick way: the values that are written like the first, if that is an ISO time."""
    found = _ISO_TIME.fullmatch(first_value(text))
    gap, seconds, fraction, zone = found.groups("") if found else (" ", ":00", "", "")
    form = f"%Y-%m-%d{gap}%H:%M{':%S' * bool(seconds)}{'%.f' * (fraction not in ('', '.0'))}"
    suffix = ".0" * (fraction == ".0") + zone
    bare = text.str.strip_suffix(suffix) if suffix else text
    times = bare.str.to_datetime(form, time_unit="us", strict=False, cache=False)
    offset = (
        pl.when(text.str.ends_with(zone)).then(pl.lit(zone.replace("Z", "+00:00")))
        if zone
        else None
    )
    return times, None if offset is None else pl.select(offset).to_series()


def _from_numbers(text: pl.Series) -> pl.Series:
    """Unix time, in seconds down to nanoseconds, or a spreadsheet's days."""
    numbers = text.cast(pl.Float64, strict=False)
    if numbers.has_nulls():
        digits = without_thousands(text.str.replace_all(r"[\xa0\u202f]", " "))
        numbers = digits.str.replace(",", ".").cast(pl.Float64, strict=False)
    number = pl.lit(numbers)
    seconds = (
        pl.when(number.is_between(1e4, 8e4))
        .then(((number - _SPREADSHEET_EPOCH_DAYS) * 86400).round())
        .when(number.is_between(1e8, 5e9))
        .then(number)
        .when(number.is_between(5e11, 5e12))
        .then(number / 1e3)
        .when(number.is_between(5e14, 5e15))
        .then(number / 1e6)
        .when(number.is_between(5e17, 5e18))
        .then(number / 1e9)
    )
    return pl.select((seconds * 1e6).round().cast(pl.Int64).cast(pl.Datetime("us"))).to_series()


def _from_words(text: pl.Series) -> tuple[pl.Series, pl.Series]:
    """Rewrites each known form of date as year~month~day, and then reads that one form."""
    forms = {
        # As pandas prints its times.
        r"^timestamp\('(.*?)'.*\)$": "$1",
        r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*,? +": "",
        # Some cameras call the first hour of the day 24.
        r"^(\d{4}:\d\d:\d\d) 24:": "$1 00:",
        r"^(\d{4})-?(\d\d)-?(\d\d)[t_ -]?(\d\d)-?(\d\d)-?(\d\d)": "$1-$2-$3 $4:$5:$6",
        r"^(\d{4})(\d\d)(\d\d)[t_ -]?(\d\d)(\d\d)$": "$1-$2-$3 $4:$5",
        r"^((?:19|20)\d\d)(\d\d)(\d\d)($|[t ])": "$1-$2-$3$4",
        r"^(\d{4})[-/.:年](\d{1,2})[-/.:月](\d{1,2})日?": "$1~$2~$3",
        rf"^{_DAY}(?: de |[ /-])?{_MONTH}(?: de |[ ,/-]*)(\d{{4}}|\d\d)\b": "$3~$2~$1",
        rf"^{_MONTH} {_DAY}[, ]+(\d{{4}})": "$3~$1~$2",
        rf"^{_MONTH} +{_DAY} (\d\d:.*) (\d{{4}})$": "$4~$1~$2 $3",
    }
    text = text.str.normalize("NFKC").str.to_lowercase()
    for form, rewritten in forms.items():
        text = text.str.replace(form, rewritten)
    parts = text.str.extract_groups(_TIME).struct.unnest()

    year, hour = pl.col("year").cast(pl.Int32), pl.col("hour").cast(pl.Int32).fill_null(0)
    century = pl.when(year + 2000 <= date.today().year).then(2000).otherwise(1900)
    afternoon = 12 * (pl.col("half") == "p")
    standard = pl.format(
        "{}-{}-{} {}:{}:{}{}",
        pl.when(pl.col("year").str.len_bytes() == 2).then(year + century).otherwise(year),
        pl.col("month").replace(_MONTHS),
        "day",
        pl.when(pl.col("half").is_not_null() & (hour <= 12))
        .then(hour % 12 + afternoon)
        .otherwise(hour),
        pl.col("minute").fill_null("00"),
        pl.col("second").fill_null("00"),
        pl.col("fraction").str.replace(",", ".").str.slice(0, 7).fill_null(""),
    )
    found = parts.select(
        time=standard.str.to_datetime("%Y-%m-%d %H:%M:%S%.f", time_unit="us", strict=False),
        offset=pl.coalesce(
            pl.format("{}:{}", "hours", pl.col("minutes").fill_null("00")),
            pl.when(pl.col("utc").is_not_null()).then(pl.lit("+00:00")),
        ),
    )
    return found["time"], found["offset"]
