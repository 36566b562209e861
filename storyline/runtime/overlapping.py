"""Keeps a second core busy with work that would leave it idle."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor


def one_ahead[Item, Result](
    work: Callable[[Item], Result], items: Iterable[Item], threads: int
) -> Iterator[tuple[Item, Result]]:
    """Each item with its result. `work` runs on another thread, so it must not use the database."""
    if threads == 1:
        yield from ((item, work(item)) for item in items)
        return
    with ThreadPoolExecutor(1) as thread:
        under_way: list[tuple[Item, Future[Result]]] = []
        for item in items:
            under_way.append((item, thread.submit(work, item)))
            if len(under_way) > 1:
                earlier, job = under_way.pop(0)
                yield earlier, job.result()
        yield from ((item, job.result()) for item, job in under_way)


def two_at_once[Item, Result](
    work: Callable[[Item], Result], items: Sequence[Item], threads: int
) -> list[Result]:
    """For `work` that takes one core for part of its time. It must not use the database."""
    if threads == 1 or len(items) < 2:
        return list(map(work, items))
    with ThreadPoolExecutor(2) as pair:
        return list(pair.map(work, items))
