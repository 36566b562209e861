"""A fit adds up on one thread, so that its last bits do not depend on the machine."""

from contextlib import AbstractContextManager
from functools import cache

import scipy.linalg  # noqa: F401
from threadpoolctl import ThreadpoolController


def on_one_thread() -> AbstractContextManager[object]:
    return _libraries().limit(limits=1)


@cache
def _libraries() -> ThreadpoolController:
    """NumPy's and SciPy's. Finding them takes as long as fitting a small topic."""
    return ThreadpoolController().select(user_api="blas")
