"""Lets numba work where neither the install nor the home folder can hold compiled code."""

import os
import sys

_LOCATORS = (
    "UserProvidedCacheLocator",
    "InTreeCacheLocator",
    "UserWideCacheLocator",
    "IPythonCacheLocator",
    "ZipCacheLocator",
    "storyline.runtime.temporary_cache.TemporaryCacheLocator",
)


def allow_temporary_cache() -> None:
    """Add a last place to those that numba tries, without importing it."""
    os.environ.setdefault("NUMBA_CACHE_LOCATOR_CLASSES", ",".join(_LOCATORS))
    if numba := sys.modules.get("numba"):
        numba.config.reload_config()
