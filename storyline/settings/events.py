from pydantic import field_validator

from storyline.settings.fields import Names, SettingsGroup, setting


class EventSettings(SettingsGroup):
    """Albums and events"""

    languages: Names = setting(
        ["en"],
        "Languages whose inflected words are reduced to lemmas, as ISO 639-1 codes separated by "
        "commas. Words of other languages count as they are written; Chinese is always segmented.",
        min_length=1,
    )

    @field_validator("languages")
    @classmethod
    def _have_dictionaries(cls, codes: list[str]) -> list[str]:
        from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

        if not set(codes) <= set(SUPPORTED_LANGUAGES):
            raise ValueError(f"choose from {', '.join(sorted(SUPPORTED_LANGUAGES))}")
        return codes
