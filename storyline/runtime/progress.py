"""Messages and progress bars. Both go to standard error."""

import logging
import sys
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import contextmanager
from contextvars import ContextVar

lazy from rich.markup import escape
lazy from rich.progress import Progress, TimeElapsedColumn

lazy from storyline.runtime.terminal import messages

Message = tuple[int, str]
"""Its level and text."""

log = logging.getLogger("storyline")
_held: ContextVar[list[Message] | None] = ContextVar("held_messages", default=None)


@contextmanager
def held_messages(level: int) -> Iterator[list[Message]]:
    """Keep this thread's messages for whoever gave it the job, and show no bars."""
    if not log.isEnabledFor(level):
        log.setLevel(level)
    messages: list[Message] = []
    token = _held.set(messages)
    try:
        yield messages
    finally:
        _held.reset(token)


def _is_not_held(record: logging.LogRecord) -> bool:
    if (messages := _held.get()) is not None:
        messages.append((record.levelno, record.getMessage()))
    return messages is None


log.addFilter(_is_not_held)


@contextmanager
def progress_bar(description: str, total: float | None = None) -> Iterator[Callable[[float], None]]:
    """Show a bar on a terminal while the block runs. Yields the function that advances it."""
    if not sys.stderr.isatty() or _held.get() is not None:
        yield lambda _amount: None
        return
    columns = (*Progress.get_default_columns()[:-1], TimeElapsedColumn())
    with Progress(*columns, console=messages, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(escape(description), total=total)
        yield lambda amount: bar.advance(task, amount)


def track[Item](
    items: Iterable[Item], description: str, total: int | None = None
) -> Iterator[Item]:
    """Iterate with a progress bar."""
    if total is None and isinstance(items, Sized):
        total = len(items)
    with progress_bar(description, total) as advance:
        for item in items:
            yield item
            advance(1)
