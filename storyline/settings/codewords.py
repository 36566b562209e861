from typing import Literal

from storyline.settings.fields import Hours, Names, SettingsGroup, setting


class CodewordSettings(SettingsGroup):
    """Streams and codewords"""

    stream_gap: Hours = setting(8.0, "Hours without a photo that end a stream.", gt=0, le=24)
    codeword_column: str = setting("", "The column of categories that `load --codeword` named.")
    descriptors: Names = setting(
        [],
        "What codewords are made from, separated by commas. Empty: the `--codeword` column "
        "alone, or else everything that the photos have.",
    )
    main_descriptor: str = setting(
        "", "The descriptor that results use unless asked for another. Empty: chosen by evidence."
    )
    place_method: Literal["crowd", "kmeans"] = setting(
        "crowd",
        "How positions become codewords: places where many people take photos, or k-means.",
        paper="kmeans",
    )
    codewords: int = setting(
        0,
        "Codewords per clustered descriptor, and the most places that are found. 0: from the "
        "topic's size, up to 600, and up to 1,000 places.",
        ge=0,
        le=5000,
    )
    nearest_codewords: int = setting(
        3, "The paper's c: codewords per photo and descriptor. A photo has one place.", ge=1, le=10
    )
