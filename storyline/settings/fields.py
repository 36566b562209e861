"""What the groups of settings are made of."""

import re
from functools import partial
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

_SECONDS = {"s": 1, "sec": 1, "second": 1, "m": 60, "min": 60, "minute": 60}
_SECONDS |= {"h": 3600, "hour": 3600, "d": 86400, "day": 86400}


class SettingsGroup(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


def setting(default: Any, description: str, *, paper: Any = ..., **limits: Any) -> Any:
    """A setting. `paper` is its default under `preset=paper`, where that differs."""
    extra = None if paper is ... else {"paper": paper}
    return Field(default, description=description, json_schema_extra=extra, **limits)


def _duration(unit: str, value: Any) -> Any:
    spelled = re.fullmatch(r"\s*([\d.]+)\s*([a-z]+?)s?\s*", str(value).lower())
    if spelled and spelled[2] in _SECONDS:
        return float(spelled[1]) * _SECONDS[spelled[2]] / _SECONDS[unit]
    if isinstance(value, str) and not re.fullmatch(r"[-+\d.e ]+", value):
        raise ValueError(f"give a number of {unit}s, or one with a unit: 90m, 8h, 5d")
    return value


def _names(value: Any) -> Any:
    if isinstance(value, str):
        return [name.strip() for name in value.split(",") if name.strip()]
    return value


# A bare number is in the type's unit; "90m", "8h" and "5 days" are converted to it.
Seconds = Annotated[float, BeforeValidator(partial(_duration, "second"))]
Minutes = Annotated[float, BeforeValidator(partial(_duration, "minute"))]
Hours = Annotated[float, BeforeValidator(partial(_duration, "hour"))]
Names = Annotated[list[str], BeforeValidator(_names)]
