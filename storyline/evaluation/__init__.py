"""Scores the models beside their baselines, on users that they were not fitted on."""
