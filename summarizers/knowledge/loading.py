"""Finds a vocabulary's index in the user's cache folder, and builds it there the first time."""

import hashlib
import os
import sqlite3
import tempfile
import threading
import zlib
from collections.abc import Callable, Iterable
from contextlib import closing
from functools import partial
from pathlib import Path

from summarizers import progress
from summarizers.errors import InputError
from summarizers.knowledge.formats import read_vocabulary_file
from summarizers.knowledge.index import Entry, Vocabulary, write_index
from summarizers.knowledge.packaged import packaged_files, read_packaged
from summarizers.models.once import once

_INDEXING_CODE = ("everyday.py", "formats.py", "index.py", "packaged.py", "spelling.py")


@partial(once, lock=threading.Lock())
def vocabulary() -> Vocabulary:
    """The file that SECOND_OPINION_VOCABULARY names, or else the packaged disease and drug names."""
    if chosen := os.environ.get("SECOND_OPINION_VOCABULARY"):
        return load_vocabulary(Path(chosen).expanduser())
    return _indexed("packaged disease and drug names", packaged_files().values(), read_packaged)


def load_vocabulary(path: Path) -> Vocabulary:
    try:
        return _indexed(path.name, [path, *path.parent.glob("MRSTY*")], lambda: read_vocabulary_file(path))
    except InputError:
        raise
    except (OSError, EOFError, SyntaxError, ValueError, zlib.error) as error:
        raise InputError(f"The vocabulary {path.name} could not be read ({type(error).__name__}).") from error


def _indexed(name: str, files: Iterable[Path], read: Callable[[], Iterable[Entry]]) -> Vocabulary:
    def fill(database: sqlite3.Connection) -> None:
        progress.report(f"Indexing {name}")
        if not write_index(database, read()):
            raise InputError(f"The vocabulary {name} holds no concepts.")

    folder = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache").absolute() / "second-opinion"
    index = folder / f"vocabulary-{_fingerprint(files)}.sqlite"
    if not index.is_file():
        try:
            folder.mkdir(parents=True, exist_ok=True)
            scratch = tempfile.TemporaryDirectory(dir=folder)
        except OSError:  # nowhere to keep it
            in_memory = sqlite3.connect(":memory:", check_same_thread=False)
            fill(in_memory)
            return Vocabulary(name, in_memory)
        with scratch:
            draft = Path(scratch.name, index.name)
            with closing(sqlite3.connect(draft)) as database:
                fill(database)
            draft.replace(index)  # other processes see a whole index or none
    return Vocabulary(name, sqlite3.connect(f"{index.as_uri()}?immutable=1", uri=True, check_same_thread=False))


def _fingerprint(files: Iterable[Path]) -> str:
    """Changes with the files and with the code that indexes them."""
    digest = hashlib.sha256(repr([(f.resolve(), f.stat().st_size, f.stat().st_mtime_ns) for f in files]).encode())
    for name in _INDEXING_CODE:
        digest.update(Path(__file__).with_name(name).read_bytes())
    return digest.hexdigest()[:16]
