"""Which addresses may be contacted. A dump's URLs are written by strangers."""

from collections.abc import Iterable

import httpx

from storyline.errors import StorylineError

FLICKR_DOMAINS = (".staticflickr.com", ".static.flickr.com")


class Hosts:
    """Flickr's image hosts, and those that the user allows as HOST or HOST:PORT."""

    def __init__(self, allowed: Iterable[str] = ()) -> None:
        self._allowed = set(map(_host_and_port, allowed))

    def admit(self, address: str) -> httpx.URL | None:
        """The URL to request, or None if it must not be."""
        try:
            url = httpx.URL(address)
        except httpx.InvalidURL, ValueError:
            return None
        if url.scheme not in ("http", "https") or url.userinfo:
            return None
        host = url.raw_host.decode()
        if f".{host}".endswith(FLICKR_DOMAINS) and url.port is None:
            return url.copy_with(scheme="https")
        is_allowed = self._allowed & {(host, None), (host, url.port or _DEFAULT_PORTS[url.scheme])}
        return url if is_allowed else None


_DEFAULT_PORTS = {"http": 80, "https": 443}


def _host_and_port(given: str) -> tuple[str, int | None]:
    try:
        # Under a scheme of its own, port 80 or 443 is kept.
        url = httpx.URL("host://" + given.strip().rpartition("://")[2])
        if url.raw_host:
            return url.raw_host.decode(), url.port
    except httpx.InvalidURL, ValueError:
        pass
    raise StorylineError(f"--allow-host takes HOST or HOST:PORT, not {given!r}.")
