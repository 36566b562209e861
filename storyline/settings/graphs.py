from storyline.settings.fields import SettingsGroup


class GraphSettings(SettingsGroup):
    """Storyline graphs"""
