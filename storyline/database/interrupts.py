"""Lets Ctrl-C stop a running query.

Python handles a signal only when DuckDB returns to it, which may be at the end of a long task.
"""

import signal
import socket
from contextlib import suppress
from threading import Thread
from weakref import WeakSet

import duckdb

open_connections: WeakSet[duckdb.DuckDBPyConnection] = WeakSet()


def interrupt_queries_on_ctrl_c() -> None:
    """For the rest of the process. Call it from the main thread."""
    signals, sender = socket.socketpair()
    sender.setblocking(False)
    signal.set_wakeup_fd(sender.fileno())

    def watch() -> None:
        with sender:
            while received := signals.recv(1):
                for connection in list(open_connections) if received[0] == signal.SIGINT else ():
                    with suppress(duckdb.Error):
                        connection.interrupt()

    Thread(target=watch, daemon=True).start()
