"""The files that lie beside the package in a checkout and inside it in a wheel."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
ROOT = _PACKAGE / "root" if (_PACKAGE / "root").is_dir() else _PACKAGE.parent


@dataclass(frozen=True)
class Sample:
    label: str
    text: str
    reference: str
    title: str
    task: str = "summary"  # what its reference is for

    def suits(self, task: str) -> bool:
        """A text that can be summarized can be given a title too."""
        return (self.task == "question") == (task == "question")


@cache
def samples() -> dict[str, Sample]:
    def read(name: str) -> str:
        return (ROOT / "samples" / name).read_text("utf-8")

    return {
        entry["name"]: Sample(
            entry["label"],
            read(f"{entry['name']}.txt"),
            read(f"{entry['name']}.reference.txt"),
            entry["title"],
            entry.get("task", "summary"),
        )
        for entry in tomllib.loads(read("index.toml"))["sample"]
    }
