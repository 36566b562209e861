"""The place of last resort for compiled code. numba imports this; see compiling.py."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from numba.core.caching import InTreeCacheLocator


@cache
def _folder() -> TemporaryDirectory[str]:
    """This process's own, since numba runs whatever it finds in a cache."""
    return TemporaryDirectory(prefix="storyline-")


def shared_with_children() -> dict[str, str]:
    """The variables with which a child process compiles into our folder, if we have one."""
    return {"NUMBA_CACHE_DIR": _folder().name} if _folder.cache_info().currsize else {}


class TemporaryCacheLocator(InTreeCacheLocator):
    def get_cache_path(self) -> str:
        return str(Path(_folder().name, self.get_suitable_cache_subpath(self._py_file)))
