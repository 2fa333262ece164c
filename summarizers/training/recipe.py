"""The settings of a training run."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from summarizers.errors import InputError
from summarizers.methods.pointer.background import Guidance
from summarizers.validation import AtLeast, validate

SHIPPED = Path(__file__).parent / "recipes"
BASES = tuple(f"google/flan-t5-{size}" for size in ("small", "base", "large"))
STAGES = {"gap-sentences": ("t5",), "adversarial": ("bart",), "ranking": ("t5", "bart")}  # besides likelihood
Corpus = Literal["summary", "title", "question", "text"]
Count = Annotated[int, AtLeast(0)]
Size = Annotated[int, AtLeast(1)]
Amount = Annotated[float, AtLeast(0)]


@dataclass(frozen=True)
class Recipe:
    name: str  # of the weights that it makes
    model: Literal["pointer", "transformer", "hypergraph", "t5", "bart", "entailment"] = "pointer"
    start: str = ""  # a pointer-generator or adapter to continue from: a file, or the name of weights
    summary_documents: Count = 0  # how many to read from the start of each corpus; 0 for all
    title_documents: Count = 0
    question_documents: Count = 0
    text_documents: Count = 0
    embedded_documents: Count = 0  # an extractor reads later summary documents without embeddings, 20 times faster
    seed: Count = 1
    epochs: Size = 4
    batch: Size = 32
    learning_rate: Amount = 0.003
    start_rate_share: Amount = 0.1  # what is already trained learns this much slower
    start_share: Amount = 0.0  # the weights that are saved go back this far towards those at the start
    dropout: Amount = 0.2
    checkpoint_steps: Size = 500
    width: Size = 160
    hidden: Size = 256
    vocabulary: Count = 2000  # words that the decoder can generate; any other must be copied
    coverage_weight: Amount = 0.1
    salience_weight: Amount = 2.0
    shuffle_concepts: bool = False  # a control: each term gets another term's concept
    guidance: Guidance = Guidance()  # noqa: RUF009
    base: str = "google/flan-t5-base"
    rank: Size = 16
    layers: Size = 8  # how many of the entailment model's upper layers are adapted
    task: Literal["question", "title"] = "question"
    stage: Literal["gap-sentences", "likelihood", "adversarial", "ranking"] = "likelihood"
    factual: bool = False  # gap sentences are chosen by the fact check too
    variations: Count = 0  # further copies of each message, typed differently, or of each summary, cut differently
    supported_only: bool = True  # BART learns no sentence that its passage does not support
    adversarial_weight: Amount = 0.3
    perturbation: Amount = 0.01  # as a share of the encoder states' norm
    candidates: Count = 6
    ranking_margin: Amount = 0.05
    ranking_weight: Amount = 10.0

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
            return validate(cls, {"name": path.stem} | tomllib.loads(path.read_text("utf-8-sig")), "recipe")._runnable()
        except ValueError as error:
            raise InputError(f"{path}: {str(error).rstrip('.')}.") from None

    def _runnable(self) -> "Recipe":
        if self.dropout >= 1:
            raise ValueError("dropout must be below 1")
        if self.start_share >= 1 or (self.start_share and not self.start):
            raise ValueError("start_share must be below 1, and needs weights to start from")
        if self.base not in BASES:
            raise ValueError(f"base must be one of {', '.join(BASES)}")
        if self.model not in (models := STAGES.get(self.stage, (self.model,))):
            raise ValueError(f"the stage {self.stage} is for the model {' or '.join(models)}")
        if self.stage == "ranking" and (not self.start or self.candidates < 2):
            raise ValueError("ranking needs an adapter to start from, and 2 or more candidates")
        if self.width % 8 or self.hidden % 8:
            raise ValueError("width and hidden must be multiples of 8")
        return self
