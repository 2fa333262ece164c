"""The files of a model that a user names: a folder of theirs, or a Hugging Face repository. Only data is fetched."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

from summarizers.errors import ModelError, UserError
from summarizers.models.hub import Pretrained

Location = Path | str  # a folder, or a repository's name
CONFIG = "config.json"
# In order of preference. Pickled weights are read with torch's `weights_only`, which runs no code.
WEIGHTS = ("model.safetensors", "pytorch_model.bin")
VOCABULARIES = ("tokenizer.json", "vocab.json", "vocab.txt", "*.model", "*.spm")
SETTINGS = ("*config*.json", "modules.json", "merges.txt", "special_tokens_map.json", "added_tokens.json", "*.jinja")


def read_config(source: Location) -> dict[str, Any]:
    """Enough to tell what kind of model it is, before its weights are fetched."""
    try:
        folder = source if isinstance(source, Path) else Pretrained(source, (CONFIG,)).folder()
    except ModelError as error:
        raise ModelError(f"{source} is not a folder, and {error}") from error
    try:
        return dict(json.loads((folder / CONFIG).read_bytes()))
    except (OSError, ValueError, TypeError):
        raise ModelError(f"{source} has no readable {CONFIG}, so it is not a Hugging Face model.") from None


def whole_folder(source: Location) -> Path:
    folder = source if isinstance(source, Path) else _fetched(source)
    if lacking := _lacking(folder):
        raise ModelError(f"{source} has no {lacking}.")
    return folder


def revision(source: Location) -> str | None:
    """What tells this model from another: a repository's commit, or a hash of a folder's files."""
    if isinstance(source, str):
        return Pretrained(source, (CONFIG,)).revision()
    digest = hashlib.sha256()
    for name in _data_files([path.relative_to(source).as_posix() for path in _near_the_top(source)]):
        with (source / name).open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()[:16]


@contextmanager
def loading(source: Location) -> Iterator[None]:
    """No text of the user's is in play yet, so the library's own words may be shown."""
    try:
        yield
    except (UserError, MemoryError):
        raise
    except Exception as error:
        reason = " ".join(str(error).split())
        if "trust_remote_code" in reason:
            raise ModelError(f"{source} needs code of its own to load, and such code is never run.") from error
        if "weights_only" in reason:
            raise ModelError(f"{source} has pickled weights that cannot be read safely.") from error
        raise ModelError(f"{source} could not be loaded: {reason.partition('. ')[0][:200].rstrip('.')}.") from error


def _near_the_top(folder: Path) -> list[Path]:
    return [path for pattern in ("*", "*/*") for path in folder.glob(pattern) if path.is_file()]


def _lacking(folder: Path) -> str | None:
    """Without a vocabulary, transformers would make an empty tokenizer and say nothing."""
    if not any(any(folder.glob(pattern)) for pattern in VOCABULARIES):
        return "tokenizer"
    for name in WEIGHTS:
        index = folder / f"{name}.index.json"
        shards = json.loads(index.read_bytes())["weight_map"].values() if index.exists() else [name]
        if all((folder / shard).exists() for shard in set(shards)):
            return None
    return f"weights ({' or '.join(WEIGHTS)})"


def _fetched(repository: str) -> Path:
    """The cache is shared, and whoever filled it may have left out settings that change the model's output."""
    folder = Pretrained(repository, (CONFIG,)).folder()
    try:
        names = _listed(repository, commit=folder.name)
    except Exception as error:
        if not _lacking(folder):  # offline, with a copy that another program fetched
            return folder
        raise ModelError(
            f"{repository} is not wholly downloaded, and could not be reached ({type(error).__name__})."
        ) from error
    return Pretrained(repository, (CONFIG, *_data_files(names))).folder()


def _listed(repository: str, commit: str) -> list[str]:
    """A snapshot, even of one file, leaves the list of them all in the cache, so only the first call asks."""
    from huggingface_hub import get_cached_repo_tree, snapshot_download
    from huggingface_hub.errors import CachedRepoTreeNotFoundError
    from huggingface_hub.utils import disable_progress_bars

    try:
        files = get_cached_repo_tree(repository, revision=commit)
    except CachedRepoTreeNotFoundError:
        with disable_progress_bars():
            snapshot_download(repository, revision=commit, allow_patterns=CONFIG)
        files = get_cached_repo_tree(repository, revision=commit)
    return [file.path for file in files]


def _data_files(names: list[str]) -> list[str]:
    """The main weights come last, so a download that has them is whole. `1_Pooling/` is a sentence encoder's part."""
    names = sorted(name for name in names if "/" not in name or name[0].isdigit())

    def matching(*patterns: str) -> list[str]:
        return [name for name in names if any(fnmatch(name.rpartition("/")[2], pattern) for pattern in patterns)]

    weights = matching("model*.safetensors*") or matching("pytorch_model*.bin*")
    return [*matching(*SETTINGS, *VOCABULARIES), *sorted(weights, key=lambda name: "/" not in name)]
