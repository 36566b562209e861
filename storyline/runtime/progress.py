"""Messages and progress bars. Both go to standard error."""

import logging
import sys
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import contextmanager
from typing import TypeVar

Item = TypeVar("Item")

log = logging.getLogger("storyline")


@contextmanager
def progress_bar(description: str, total: float | None = None) -> Iterator[Callable[[float], None]]:
    """Show a bar on a terminal while the block runs. Yields the function that advances it."""
    if not sys.stderr.isatty():
        yield lambda _amount: None
        return
    from rich.markup import escape
    from rich.progress import Progress, TimeElapsedColumn

    from storyline.runtime.terminal import messages

    columns = (*Progress.get_default_columns()[:-1], TimeElapsedColumn())
    with Progress(*columns, console=messages, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(escape(description), total=total)
        yield lambda amount: bar.advance(task, amount)


def track(items: Iterable[Item], description: str, total: int | None = None) -> Iterator[Item]:
    """Iterate with a progress bar."""
    if total is None and isinstance(items, Sized):
        total = len(items)
    with progress_bar(description, total) as advance:
        for item in items:
            yield item
            advance(1)
