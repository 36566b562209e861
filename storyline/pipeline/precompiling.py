"""Compiles a solver in a child process, while the build goes on with other steps.

The child runs the solver's `rehearsal.py`, which leaves the machine code in numba's cache.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from subprocess import DEVNULL, Popen

import numba
from numba.core import event

from storyline.runtime.compiling import njit
from storyline.runtime.sources import source_digest
from storyline.runtime.temporary_cache import shared_with_children


class _Waiting(event.Listener):
    """Holds back whoever is about to compile, or to look in the cache, until that is filled."""

    def __init__(self, child: Popen[bytes]) -> None:
        self._child = child

    def on_start(self, _event: event.Event) -> None:
        self._child.wait()

    def on_end(self, _event: event.Event) -> None:
        pass


@contextmanager
def precompiling(solver: str) -> Iterator[None]:
    """A child that fails does no harm: this process then compiles what it needs."""
    if _receipt(solver).exists():
        yield
        return
    command = [sys.executable, "-P", "-m", __name__, solver]
    variables = os.environ | shared_with_children() | {"PYTHONPATH": os.pathsep.join(sys.path)}
    with (
        Popen(command, env=variables, stdin=DEVNULL, stdout=DEVNULL, stderr=DEVNULL) as child,
        event.install_listener("numba:compiler_lock", _Waiting(child)),
    ):
        try:
            yield
        finally:
            child.kill()


def _receipt(solver: str) -> Path:
    """Lies among the solver's compiled code, so that both are lost together."""
    rehearse = import_module(f"storyline.solvers.{solver}.rehearsal").rehearse
    folder = njit(cache=True)(rehearse).stats.cache_path
    versions = f"{source_digest()[:16]}-{numba.__version__}.{sys.implementation.cache_tag}"
    return Path(folder, f"rehearsed-{versions}.nbi")


if __name__ == "__main__":
    import_module(f"storyline.solvers.{sys.argv[1]}.rehearsal").rehearse()
    _receipt(sys.argv[1]).touch()
