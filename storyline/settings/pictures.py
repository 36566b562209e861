from storyline.settings.fields import SettingsGroup, setting


class PictureSettings(SettingsGroup):
    """Pictures"""

    image_model: str = setting(
        "",
        "A Hugging Face model, by name or folder, whose embeddings become the descriptor `deep`. "
        "Needs the `deep` extra.",
    )
    scene_model: str = setting(
        "",
        "A Hugging Face image classifier whose scores become the descriptor `scene`, in place of "
        "the one from `train-scenes`. Needs the `deep` extra.",
    )
    visual_descriptor: str = setting(
        "",
        "The descriptor by which events compare pictures. Empty: `deep`, else your own vectors, "
        "else `sift`, `hog` and `tiny` together.",
    )
