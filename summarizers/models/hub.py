"""Pretrained models' files: from the local cache, and from Hugging Face only when they are missing."""

from contextvars import copy_context
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from summarizers import progress
from summarizers.errors import ModelError


@dataclass(frozen=True)
class Pretrained:
    repository: str
    files: tuple[str, ...] = ("config.json", "tokenizer.json", "model.safetensors")  # the first lies at the top

    def folder(self) -> Path:
        """The folder that holds all of the files. Libraries get this path, so they make no request of their own."""
        found = [self._cached(name) or self._download(name) for name in self.files]
        return found[0].parent

    def revision(self) -> str | None:
        """The cached copy's commit, if there is one."""
        found = self._cached(self.files[0])
        return found.parent.name if found else None

    def _cached(self, name: str) -> Path | None:
        from huggingface_hub import try_to_load_from_cache

        found = try_to_load_from_cache(self.repository, name)
        return Path(found) if isinstance(found, str) else None

    def _download(self, name: str) -> Path:
        from huggingface_hub import hf_hub_download

        label = f"Downloading {self.repository}"
        progress.report(label)
        try:
            # From the commit of the files that are cached, or they would lie in two folders.
            bar = _reporting_bar(label)
            return Path(hf_hub_download(self.repository, name, revision=self.revision(), tqdm_class=bar))
        except Exception as error:
            raise ModelError(
                f"{self.repository} could not be downloaded ({type(error).__name__}). "
                "Its first use needs a connection to huggingface.co and free disk space."
            ) from error


BART_CNN = Pretrained(
    "facebook/bart-large-cnn",
    ("config.json", "generation_config.json", "tokenizer.json", "vocab.json", "merges.txt", "model.safetensors"),
)
MINILM = Pretrained("sentence-transformers/all-MiniLM-L6-v2")
NLI = Pretrained("MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli")


def _reporting_bar(label: str) -> Any:
    """A tqdm class that draws nothing and reports to whoever started the download, from any thread."""
    from tqdm import tqdm

    context = copy_context()

    class Bar(tqdm):
        def __init__(self, *args: Any, **options: Any) -> None:
            super().__init__(total=options.get("total"), initial=options.get("initial", 0), disable=True)

        def update(self, n: float | None = 1) -> None:
            self.n += n or 0
            if self.total and self.total > 1e6:
                size = f"{label}: {self.n / 1e6:,.0f} of {self.total / 1e6:,.0f} MB"
                context.copy().run(progress.report, size, min(self.n / self.total, 1))

    return Bar
