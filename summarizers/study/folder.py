"""The user's data folder, which its owner alone can read."""

import os
from pathlib import Path

from platformdirs import user_data_path

from summarizers.errors import UserError


class StorageError(UserError):
    """The data folder could not be read or written."""


def data_folder() -> Path:
    chosen = os.environ.get("SECOND_OPINION_DATA")
    # The chosen folder may hold other things, so it is a folder inside it that is made private.
    return (Path(chosen).expanduser() if chosen else user_data_path("second-opinion", appauthor=False)) / "studies"


def private_file(name: str) -> Path:
    """Made empty if it is not there."""
    path = data_folder() / name
    path.parent.mkdir(0o700, parents=True, exist_ok=True)
    if not path.exists():  # not opened otherwise: closing a file would release SQLite's locks on it
        path.touch(0o600)
    for part, mode in ((path.parent, 0o700), (path, 0o600)):
        if part.stat().st_mode & 0o077:
            part.chmod(mode)
    return path
