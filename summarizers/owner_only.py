"""Folders and files that their owner alone can read, for whatever may hold a patient's text."""

from pathlib import Path


def private_folder(path: Path) -> Path:
    """Made if it is not there, and closed to others if it is."""
    path.mkdir(0o700, parents=True, exist_ok=True)
    return _restricted(path, 0o700)


def private_file(path: Path) -> Path:
    """Made empty if it is not there, in a private folder. Writing to it afterwards keeps its permissions."""
    private_folder(path.parent)
    if not path.exists():  # not opened otherwise: closing a file would release SQLite's locks on it
        path.touch(0o600)
    return _restricted(path, 0o600)


def _restricted(path: Path, mode: int) -> Path:
    if path.stat().st_mode & 0o077:
        path.chmod(mode)
    return path
