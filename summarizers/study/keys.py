"""The keys in the organiser's and the raters' links."""

import re
import secrets
from contextlib import suppress
from urllib.parse import urlsplit

from summarizers.errors import InputError
from summarizers.owner_only import private_file
from summarizers.study.database import data_folder

ORGANISER, RATER = "organiser", "rate"  # the links' query parameters
_KEY_BYTES = 24
_HOST = re.compile(r"[\w.:-]+")


def new_key() -> str:
    return secrets.token_hex(_KEY_BYTES)


def matches(given: str, key: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), key.encode())


def organiser_key(renew: bool = False) -> str:
    path = private_file(data_folder() / "organiser.key")
    key = path.read_text("ascii", errors="replace").strip()
    if renew or len(key) < 2 * _KEY_BYTES:
        path.write_text(key := new_key(), "ascii")
    return key


def is_organiser(given: str | None) -> bool:
    try:
        return given is not None and matches(given, organiser_key())
    except OSError:
        return False


def origin(address: str) -> str:
    """Its scheme, host and port. Whatever else was pasted with them may hold a key."""
    address = address.strip()
    with suppress(ValueError):
        parts = urlsplit(address if "://" in address else f"http://{address}")
        if parts.scheme in ("http", "https") and _HOST.fullmatch(host := parts.hostname or ""):
            return f"{parts.scheme}://{f'[{host}]' if ':' in host else host}{f':{parts.port}' if parts.port else ''}"
    raise InputError("The address must look like https://ratings.example.org or http://192.168.1.20:8501.")


def link(address: str, role: str, key: str, base_path: str = "") -> str:
    return f"{origin(address)}{base_path}/?{role}={key}"
