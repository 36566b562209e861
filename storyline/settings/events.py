from storyline.settings.fields import SettingsGroup


class EventSettings(SettingsGroup):
    """Albums and events"""
