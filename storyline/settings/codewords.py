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
    codewords: int = setting(
        0, "Codewords per clustered descriptor. 0: from the topic's size, up to 600.", ge=0, le=5000
    )
    nearest_codewords: int = setting(
        3, "The paper's c: codewords per photo and descriptor.", ge=1, le=10
    )
