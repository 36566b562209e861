"""Reads the user's file of true labels or chosen photos."""

from collections.abc import Sequence

import polars as pl

from storyline.errors import StorylineError
from storyline.evaluation.experiment import Experiment
from storyline.loaders import read_table


def read_truth(
    experiment: Experiment, usual_columns: Sequence[str], *, is_optional: bool = False
) -> pl.DataFrame:
    """photo_id and value, from --truth-column or else the first usual column that is there."""
    assert experiment.truth is not None
    if experiment.truth_column:
        table = read_table(experiment.truth, ["photo_id", experiment.truth_column])
    else:
        table = read_table(experiment.truth, ["photo_id"], optional=usual_columns)
    present = [name for name in table.columns[1:] if table[name].count()]
    if not present and not is_optional:
        names = experiment.truth_column or " or ".join(usual_columns)
        raise StorylineError(
            f"{experiment.truth} has no values in a column {names}. Name one with --truth-column."
        )
    truth = table.select("photo_id", value=present[0] if present else pl.lit("")).drop_nulls()
    known = truth.join(experiment.topic.frame("photo_topics"), on="photo_id", how="semi")
    if known.is_empty():
        raise StorylineError(
            f"No photo_id of {experiment.truth} is in topic {experiment.topic.name!r}."
        )
    return known
