from storyline.settings.fields import SettingsGroup


class VisionSettings(SettingsGroup):
    """Pictures"""
