"""A real Dask scheduler and workers: separate processes that listen on loopback only."""

import json
import subprocess
import sys
import time

import pytest

# Without an explicit host, Dask probes an outside address to find its own.
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


class Cluster:
    def __init__(self, folder, root):
        self.folder, self.root, self.processes = folder, root, []

    def start(self):
        contact = self.folder / "scheduler.json"
        self.scheduler = self._spawn("scheduler", "--port", "0", "--scheduler-file", contact)
        while not (contact.exists() and contact.read_text().endswith("}")):
            assert self.scheduler.poll() is None, (self.folder / "log").read_text()
            time.sleep(0.05)
        self.address = json.loads(contact.read_text())["address"]

    def client(self):
        from distributed import Client

        return Client(self.address, set_as_default=False)

    def add_workers(self, *names):
        with self.client() as client:
            wanted = len(client.nthreads()) + len(names)
            options = ["--no-nanny", "--nthreads", "1", "--local-directory", self.folder]
            workers = [self._spawn("worker", self.address, "--name", n, *options) for n in names]
            client.wait_for_workers(wanted, timeout=120)
        return workers

    def _spawn(self, role, *arguments):
        command = [sys.executable, "-m", f"distributed.cli.dask_{role}", *LOOPBACK, *arguments]
        with (self.folder / "log").open("a") as log:
            self.processes.append(subprocess.Popen(command, cwd=self.root, stderr=log))
        return self.processes[-1]

    def __enter__(self):
        return self

    def __exit__(self, *_exception):
        for process in self.processes:
            process.kill()
            process.wait()


@pytest.fixture
def cluster(tmp_path_factory, request):
    """A scheduler that has no workers yet."""
    pytest.importorskip("distributed")
    with Cluster(tmp_path_factory.mktemp("cluster"), request.config.rootpath) as started:
        started.start()
        yield started
