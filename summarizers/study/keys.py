"""The keys in the organiser's and the raters' links."""

import secrets

from summarizers.owner_only import private_file
from summarizers.study.database import data_folder

ORGANISER, RATER = "organiser", "rate"  # the links' query parameters
_KEY_BYTES = 24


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


def link(address: str, role: str, key: str) -> str:
    return f"{address.strip().rstrip('/')}/?{role}={key}"
