"""Where a chat server is, and whether text may go there. Nothing here connects or looks a name up."""

import re
from contextlib import suppress
from ipaddress import ip_address

import httpx2

from summarizers.errors import InputError

ALLOW = "set allow_remote = true for it in the models file"
# Ollama passes these on to its maker's servers.
CLOUD_MODEL, CLOUD = re.compile(r"[:-]cloud$", re.I), "ollama.com"


def checked_url(url: str, name: str) -> str:
    """Read by the client's own parser, so that both take it for the same host. It is not quoted: it may hold a key."""
    try:
        parsed = httpx2.URL(url.strip())
    except httpx2.InvalidURL:
        parsed = httpx2.URL()
    if parsed.scheme not in ("http", "https") or not parsed.host or not 0 < (parsed.port or 1) < 2**16:
        raise InputError(f"{name}: The url must look like http://localhost:8080/v1.")
    if parsed.userinfo or parsed.query or parsed.fragment:
        raise InputError(f"{name}: The url may hold no password or query. Name a key's variable in api_key_env.")
    path = parsed.path.rstrip("/").removesuffix("/chat/completions") or "/v1"
    return str(parsed.copy_with(path=path, query=None, fragment=None))


def is_loopback(url: str) -> bool:
    """Any other name counts as remote, whatever it may resolve to today."""
    host = httpx2.URL(url).host
    with suppress(ValueError):
        return ip_address(host).is_loopback
    return host == "localhost"


def place_of(url: str) -> str:
    return httpx2.URL(url).netloc.decode()


def remote_place(url: str, model: str) -> str | None:
    """Where the text would go, if that is not this computer."""
    if not is_loopback(url):
        return place_of(url) if url.startswith("https:") else f"{place_of(url)}, unencrypted"
    return CLOUD if CLOUD_MODEL.search(model) else None
