from typing import Literal

from pydantic import field_validator
lazy from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from storyline.settings.fields import Hours, Names, Seconds, SettingsGroup, setting


class EventSettings(SettingsGroup):
    """Albums and events"""

    languages: Names = setting(
        ["en"],
        "Languages whose inflected words are reduced to lemmas, as ISO 639-1 codes separated by "
        "commas. Words of other languages count as they are written; Chinese is always segmented.",
        min_length=1,
    )
    text_model: str = setting(
        "",
        "A sentence embedding model, by Hugging Face name or folder, that represents captions "
        "beside their words. Needs the `deep` extra.",
    )
    album_window: Hours = setting(
        24.0, "Most hours in an album made from photos that are in none.", ge=0.01, le=100_000
    )
    unit_gap: Seconds = setting(
        20.0, "Photos at most this many seconds apart share an event.", ge=0, le=86_400
    )
    events: int = setting(
        40, "Most events, besides the miscellaneous one. The data may give fewer.", ge=1, le=200
    )
    event_method: Literal["sequence", "kmeans", "paper"] = setting(
        "sequence",
        "How captions become events. `sequence` finds a script's steps where albums follow one, "
        "and keywords elsewhere. `paper` is `kmeans` with the paper's word weights and its largest "
        "cluster as the miscellaneous one.",
        paper="paper",
    )
    caption_weight: float = setting(1.0, "Weight of a caption's fit to an event.", ge=0, le=100)
    picture_weight: float = setting(1.0, "Weight of a picture's fit to an event.", ge=0, le=100)
    caption_similarity_weight: float = setting(
        0.5, "Reward when neighbours with like captions share an event.", ge=0, le=100
    )
    picture_similarity_weight: float = setting(
        0.15, "Reward when neighbours with like pictures share an event.", ge=0, le=100
    )
    change_weight: float = setting(
        1.0,
        "Weight of the cost of changing event, which is fitted to how long events last.",
        paper=0.0,
        ge=0,
        le=100,
    )
    transition_weight: float = setting(
        1.0, "Weight of the local transition probabilities.", ge=0, le=100
    )
    order_weight: float = setting(
        4.0, "Weight of the global ordering probabilities, over the album's units.", ge=0, le=100
    )
    temporal_candidates: int = setting(
        3, "How many of a unit's best events may earn transition and ordering scores.", ge=1, le=200
    )
    solver: Literal["auto", "gurobi", "highs"] = setting(
        "auto",
        "What finishes the few albums that our presolve and search leave unproved; see "
        "[solvers](album-udf.md#solvers). Gurobi's pip licence is for non-production use, and "
        "`highs` never touches it.",
    )
    time_limit: Seconds = setting(
        10.0, "Seconds per album, after which the best labelling so far stands.", gt=0, le=86_400
    )

    @field_validator("languages")
    @classmethod
    def _have_dictionaries(cls, codes: list[str]) -> list[str]:
        if not set(codes) <= set(SUPPORTED_LANGUAGES):
            raise ValueError(f"choose from {', '.join(sorted(SUPPORTED_LANGUAGES))}")
        return codes
