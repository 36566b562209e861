"""The one console for standard error, so that messages and nested bars share the screen."""

from rich.console import Console

messages = Console(stderr=True, markup=False, highlight=False, emoji=False)
