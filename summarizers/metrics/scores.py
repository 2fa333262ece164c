"""The scores by which methods are ranked and tested over many documents, and set against raters."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

from summarizers.metrics.reading_grade import HIGHEST, LOWEST
from summarizers.metrics.rouge import VARIANTS


@dataclass(frozen=True)
class Metric:
    title: str
    of: Callable[[Mapping[str, Any]], float | None]  # from a summary's JSON; None where it has no such score
    bounds: tuple[float, float] = (0, 1)
    scale: float = 100  # it is shown as this many times its value
    direction: Literal[1, -1] = 1  # -1 if lower is better
    about: str = ""  # what a reader must know to use it

    def shown(self, value: float) -> str:
        return f"{self.scale * value:z.1f}"


def _rouge(variant: str, result: Mapping[str, Any]) -> float | None:
    return result["rouge"].get(variant, {}).get("f1")


METRICS = {variant: Metric(f"ROUGE-{variant.removeprefix('rouge')}", partial(_rouge, variant)) for variant in VARIANTS}
METRICS["bertscore"] = Metric(
    "BERTScore",
    lambda result: (result.get("bertscore") or {}).get("f1"),
    about="BERTScore matches words with the reference's by meaning, so it credits a paraphrase. Unrelated texts get "
    "80 to 90 of 100, and a wrong dose costs next to nothing.",
)
METRICS["reading_grade"] = Metric(
    "Reading grade",
    lambda result: result.get("reading_grade"),
    bounds=(LOWEST, HIGHEST),
    scale=1,
    direction=-1,
    about="Reading grade: the US school year, by the lengths of words and sentences (Flesch-Kincaid). Lower is easier, "
    "but shorthand and lists score low too.",
)
DEFAULT_METRIC = "rouge2"
