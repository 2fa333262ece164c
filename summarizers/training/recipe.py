"""The settings of a training run."""

import tomllib
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, Literal, get_args, get_origin, get_type_hints

from summarizers.errors import InputError
from summarizers.methods.pointer.background import Guidance

SHIPPED = Path(__file__).parent / "recipes"
BASES = tuple(f"google/flan-t5-{size}" for size in ("small", "base", "large"))
Corpus = Literal["summary", "title", "question", "text"]


@dataclass(frozen=True)
class Recipe:
    name: str  # of the weights that it makes
    model: Literal["pointer", "transformer", "hypergraph", "t5"] = "pointer"
    start: str = ""  # a pointer-generator or adapter to continue from: a file, or the name of weights
    summary_documents: int = 0  # how many to read from the start of each corpus; 0 for all
    title_documents: int = 0
    question_documents: int = 0
    text_documents: int = 0
    embedded_documents: int = 0  # an extractor reads later summary documents without embeddings, 20 times faster
    seed: int = 1
    epochs: int = 4
    batch: int = 32
    learning_rate: float = 0.003
    start_rate_share: float = 0.1  # what is already trained learns this much slower
    dropout: float = 0.2
    checkpoint_steps: int = 500
    width: int = 160
    hidden: int = 256
    vocabulary: int = 2000  # words that the decoder can generate; any other must be copied
    coverage_weight: float = 0.1
    salience_weight: float = 2.0
    shuffle_concepts: bool = False  # a control: each term gets another term's concept
    guidance: Guidance = Guidance()  # noqa: RUF009
    base: str = "google/flan-t5-base"
    rank: int = 16
    task: Literal["question", "title"] = "question"
    stage: Literal["gap-sentences", "likelihood", "ranking"] = "likelihood"
    factual: bool = False  # gap sentences are chosen by the fact check too
    variations: int = 0  # further copies of each message, typed differently
    candidates: int = 6
    ranking_margin: float = 0.05
    ranking_weight: float = 10.0

    @property
    def corpora(self) -> tuple[Corpus, ...]:
        """The kinds that it learns from."""
        if self.model != "t5":
            return "summary", "title"
        return ("text",) if self.stage == "gap-sentences" else (self.task,)

    @classmethod
    def read(cls, recipe: str) -> "Recipe":
        """A shipped recipe by name, or a TOML file."""
        path = SHIPPED / f"{recipe}.toml" if (SHIPPED / f"{recipe}.toml").exists() else Path(recipe)
        if not path.is_file():
            names = ", ".join(sorted(file.stem for file in SHIPPED.iterdir()))
            raise InputError(f"There is no recipe {recipe}. Name a TOML file, or one of {names}.")
        try:
            settings: dict[str, Any] = {"name": path.stem} | tomllib.loads(path.read_text("utf-8-sig"))
            guidance = Guidance(**_checked(Guidance, dict(settings.pop("guidance", {}))))
            read = cls(**_checked(cls, settings), guidance=guidance)
            if min(read.epochs, read.batch, read.checkpoint_steps, read.rank) < 1 or read.dropout >= 1:
                raise ValueError("epochs, batch, checkpoint_steps and rank must be 1 or more, and dropout below 1")
            if read.base not in BASES:
                raise ValueError(f"base must be one of {', '.join(BASES)}")
            if read.stage != "likelihood" and read.model != "t5":
                raise ValueError(f"the stage {read.stage} is for the model t5")
            if read.stage == "ranking" and (not read.start or read.candidates < 2):
                raise ValueError("ranking needs an adapter to start from, and 2 or more candidates")
            if any(size % 8 or not size for size in (read.width, read.hidden)):
                raise ValueError("width and hidden must be multiples of 8")
        except (ValueError, TypeError) as error:
            raise InputError(f"{path}: {error}.") from None
        return read


def _checked(owner: type, settings: dict[str, Any]) -> dict[str, Any]:
    kinds = get_type_hints(owner)
    for name, value in settings.items():
        if name not in kinds:
            raise ValueError(f"unknown setting {name}; known are {', '.join(field.name for field in fields(owner))}")
        if get_origin(kinds[name]) is Literal:
            if value not in get_args(kinds[name]):
                raise ValueError(f"{name} must be one of {', '.join(get_args(kinds[name]))}")
        elif not isinstance(value, int | float if kinds[name] is float else kinds[name]) or str(value).startswith("-"):
            raise ValueError(f"{name} must be of type {kinds[name].__name__}, and not negative")
    return settings
