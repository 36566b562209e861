from storyline.settings.fields import SettingsGroup


class RecommendingSettings(SettingsGroup):
    """Probabilities and recommendation"""
