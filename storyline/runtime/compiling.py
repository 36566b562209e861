"""numba, with a last place for compiled code where neither the install nor home is writable."""

import numba
from numba import njit

__all__ = ["njit"]

_LOCATORS = (
    "UserProvidedCacheLocator",
    "InTreeCacheLocator",
    "UserWideCacheLocator",
    "IPythonCacheLocator",
    "ZipCacheLocator",
    "storyline.runtime.temporary_cache.TemporaryCacheLocator",
)

# Not through the environment: child processes that lack storyline would inherit it, and fail.
numba.config.reload_config()
numba.config.CACHE_LOCATOR_CLASSES = numba.config.CACHE_LOCATOR_CLASSES or ",".join(_LOCATORS)
