"""Every request goes to a server that the test starts on loopback."""

import os
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import polars as pl
import pytest

from storyline import StorylineError
from storyline.loaders import PartialLoad
from storyline.loaders.fetching import download
from storyline.loaders.fetching.hosts import Hosts
from tests.loading.helpers import SAMPLES

PICTURE = (SAMPLES / "photo_folder/input/ines/IMG_0001.JPG").read_bytes()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        answers = self.server.answers.get(self.path) or [(200, {}, PICTURE)]
        status, headers, body = answers.pop(0)
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_arguments):
        pass


@contextmanager
def serving(handler=Handler):
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.asked, server.answers, server.host = [], {}, f"127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield server
        finally:
            server.shutdown()


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setattr(download, "FIRST_PAUSE", 0.001)
    with serving() as running:
        yield running


def name_by_url(database, server, *names, **columns):
    urls = [f"http://{server.host}/{name}" for name in names]
    photos = {"photo_id": names, "user_id": "u", "taken_at": "2020-05-02 10:00", "image_url": urls}
    database.load(pl.DataFrame(photos | columns), topic="t")


def fetch(database, server, **options):
    counts = database.fetch_images(allow_hosts=[server.host], rate=1000, **options)
    return by_reason(counts)


def by_reason(counts):
    return {reason or outcome: count for outcome, reason, count in counts.iter_rows()}


def downloads(database):
    return list(database.path.parent.glob("*.images/*/*"))


def test_each_link_gets_its_outcome_and_a_second_run_resumes(database, server):
    server.answers = {
        "/gone": [(404, {}, b"")],
        "/deleted": [(302, {"Location": "/photo_unavailable.png"}, b"")],
        "/moved": [(301, {"Location": "/elsewhere"}, b"")],
        "/loop": [(302, {"Location": "/loop"}, b"")] * 6,
        "/huge": [(200, {}, PICTURE * 20)],
        "/page": [(200, {}, b"<html>Sign in</html>")],
        "/cut": [(200, {"Content-Length": 5000}, PICTURE)] * download.ATTEMPTS,
        "/flaky": [(500, {}, b"")],
    }
    name_by_url(database, server, "fine", *(path[1:] for path in server.answers))
    assert fetch(database, server, max_megabytes=0.01) == {
        "fetched": 3,
        "HTTP 404": 1,
        "unavailable": 1,
        "too many redirects": 1,
        "over the size limit": 1,
        "not a picture": 1,
        "RemoteProtocolError": 1,
    }
    assert [file.read_bytes() for file in downloads(database)] == [PICTURE] * 3

    server.asked.clear()
    assert fetch(database, server) == {"fetched": 2, "dead before": 4}
    assert sorted(server.asked) == ["/cut", "/page"]
    assert fetch(database, server, retry_dead=True) == {"fetched": 4}
    assert len(database.sql("FROM _internal.photo_files")) == 9


def test_retry_after_is_honoured_and_a_long_one_ends_the_run(database, server, monkeypatch):
    held, hold = [], download.Pace.hold
    monkeypatch.setattr(download.Pace, "hold", lambda pace, s: (held.append(s), hold(pace, s // 3)))
    server.answers = {
        "/a": [(429, {"Retry-After": 2}, b"")],
        "/b": [(429, {"Retry-After": "Wed, 01 Jan 2200 00:00:00 GMT"}, b"")],
    }
    name_by_url(database, server, "a", "b", "c")
    with pytest.raises(PartialLoad, match="asks for a pause") as stopped:
        fetch(database, server, parallel=1)
    assert by_reason(stopped.value.summary) == {"fetched": 1, "left for the next run": 2}
    assert held[0] == 2
    assert server.asked == ["/a", "/a", "/b"]


@pytest.mark.parametrize("refusal", [(403, {}, b""), (200, {}, b"<html>Sign in</html>")])
def test_a_server_that_refuses_everything_ends_the_run(database, server, cli, refusal):
    server.answers = {f"/{number}": [refusal] for number in range(60)}
    name_by_url(database, server, *map(str, range(60)))
    options = ["--allow-host", server.host, "--rate", 1000, "--parallel", 1]
    assert "in a row" in cli("fetch-images", database.path, *options, fails=True).err
    assert len(server.asked) == download.MOST_FAILURES_IN_A_ROW


def test_a_limited_run_takes_the_links_in_turn(database, server):
    server.answers = {f"/{name}": [(403, {}, b"")] * 2 for name in "abcd"}
    name_by_url(database, server, *"abcd")
    for _ in range(4):
        with pytest.raises(PartialLoad, match="No download"):
            fetch(database, server, limit=2, parallel=1)
    assert "".join(server.asked) == "/a/b/c/d" * 2


class SocksHandler(Handler):
    """A SOCKS 5 proxy that answers each request itself."""

    def handle(self):
        self.rfile.read(3)
        self.wfile.write(b"\5\0")
        self.rfile.read(10)
        self.wfile.write(b"\5\0\0\1" + bytes(6))
        super().handle()


def test_a_socks_proxy_is_used_and_an_unknown_kind_is_named(database, server, monkeypatch):
    name_by_url(database, server, "a")
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    with serving(SocksHandler) as proxy:
        monkeypatch.setenv("ALL_PROXY", f"socks4://{proxy.host}")
        with pytest.raises(StorylineError, match="socks5://"):
            fetch(database, server)
        monkeypatch.setenv("ALL_PROXY", f"socks5://{proxy.host}")
        assert fetch(database, server) == {"fetched": 1}
    assert (proxy.asked, server.asked) == (["/a"], [])


def test_no_other_host_is_contacted_even_by_redirect(database, server, cli):
    with serving() as other:
        server.answers = {"/a": [(302, {"Location": f"http://{other.host}/a"}, b"")]}
        name_by_url(database, server, "a")
        name_by_url(database, other, "b")
        assert "--allow-host" in cli("fetch-images", database.path).err
        assert server.asked == []
        assert fetch(database, server) == {"host not allowed": 2}
        assert other.asked == []


@pytest.mark.parametrize(
    ("address", "admitted"),
    [
        ("http://farm8.staticflickr.com/1/2_3.jpg", "https://farm8.staticflickr.com/1/2_3.jpg"),
        ("https://live.staticflickr.com.example.invalid/a.jpg", None),
        ("https://live.staticflickr.com@example.invalid/a.jpg", None),
        ("https://notstaticflickr.com/a.jpg", None),
        ("https://live.staticflickr.com:8080/a.jpg", None),
        ("file:///a.jpg", None),
        ("http://[", None),
    ],
)
def test_addresses_are_judged_by_their_real_host(address, admitted):
    assert Hosts().admit(address) == admitted


def test_a_download_goes_when_its_photo_turns_private(database, server):
    name_by_url(database, server, "a", "b")
    fetch(database, server)
    name_by_url(database, server, "a", privacy="private")
    assert len(downloads(database)) == 1
