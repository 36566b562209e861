"""Names events after the words that many of their people use, and few elsewhere (section 4.3)."""

import polars as pl

MISC_NAME = "miscellaneous"
LONGEST = 4
LEAST_SHARE_OF_BEST = 0.25


def event_names(photos: pl.DataFrame, events: int) -> list[str]:
    """A distinct name for each event from 0, the miscellaneous one, to `events` - 1.

    `photos` has `user_id`, `event` and `words`, a list in reading order.
    """
    used = (
        photos.filter(pl.col("event") > 0)
        .select("user_id", "event", word="words", place=pl.int_ranges(pl.col("words").list.len()))
        .explode("word", "place")
        .drop_nulls()
        .group_by("event", "word", "user_id")
        .agg(votes=pl.len().log1p(), place=pl.col("place").mean())
        .group_by("event", "word")
        .agg(pl.col("votes").sum(), pl.col("place").mean().round(6))
        .with_columns(
            score=(pl.col("votes") * (pl.col("votes") / pl.col("votes").sum().over("word")) ** 0.5)
        )
        .sort(-pl.col("score").round(6), "word")
    )
    names = [MISC_NAME]
    for event in range(1, events):
        best = _without_echoes(used.filter(event=event).head(2 * LONGEST))
        strong = len(best.filter(pl.col("score") >= LEAST_SHARE_OF_BEST * pl.col("score").max()))
        # Scene names and colours are phrases, and one is a name.
        separator, shortest = (", ", 1) if best["word"].str.contains(" ").any() else (" ", 2)
        choices = [
            separator.join(best.head(length).sort("place", "word")["word"])
            for length in range(min(shortest, strong), LONGEST + 1)
        ]
        numbered = f"{choices[0] or 'scene'} {event}"
        names.append(next((each for each in choices if each and each not in names), numbered))
    return names


def _without_echoes(best: pl.DataFrame) -> pl.DataFrame:
    """Leaves out "belt" after "seatbelt"."""
    words = best["word"].to_list()
    is_new = [
        not any(word in better or better in word for better in words[:index])
        for index, word in enumerate(words)
    ]
    return best.filter(pl.Series(is_new, dtype=pl.Boolean))
