"""A topic's settings: typed, validated, and bound into SQL as `$name`."""

from collections.abc import Mapping
from typing import Any, Literal

from pydantic import ValidationError

from storyline.errors import StorylineError, unknown
from storyline.settings.codewords import CodewordSettings
from storyline.settings.events import EventSettings
from storyline.settings.fields import SettingsGroup, setting
from storyline.settings.graphs import GraphSettings
from storyline.settings.pictures import PictureSettings
from storyline.settings.recommending import RecommendingSettings


class GeneralSettings(SettingsGroup):
    """General"""

    preset: Literal["default", "paper"] = setting(
        "default", "`paper` changes the defaults to the published methods."
    )
    seed: int = setting(0, "Seeds every sample and clustering.", ge=0, lt=2**31)


class Settings(
    EventSettings,
    RecommendingSettings,
    GraphSettings,
    PictureSettings,
    CodewordSettings,
    GeneralSettings,
):
    @classmethod
    def resolve(cls, chosen: Mapping[str, Any]) -> Settings:
        """The user's choices over the preset's defaults."""
        for name in chosen.keys() - cls.model_fields.keys():
            raise unknown("setting", name, cls.model_fields)
        preset = paper_defaults() if chosen.get("preset") == "paper" else {}
        try:
            return cls(**{**preset, **chosen})
        except ValidationError as error:
            first = error.errors()[0]
            subject = f"{first['loc'][0]}={first['input']}" if first["loc"] else "these settings"
            cause = first["msg"].removeprefix("Value error, ")
            raise StorylineError(f"Cannot use {subject}: {cause}.") from error


def paper_defaults() -> dict[str, Any]:
    extras = {name: field.json_schema_extra for name, field in Settings.model_fields.items()}
    return {name: extra["paper"] for name, extra in extras.items() if isinstance(extra, dict)}
