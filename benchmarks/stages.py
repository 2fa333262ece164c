"""T5's further training stages, on and off, on the validation sets: python -m benchmarks.stages DATA FOLDER.

It trains 19 adapters, so it wants a GPU. Scores are of the likeliest candidate, without reranking or repair.
"""

import argparse
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np

from benchmarks.common import gain, print_table
from summarizers.methods.t5.beams import TunedT5
from summarizers.metrics.rouge import Reference
from summarizers.models.adapter import Adapter
from summarizers.models.device import precision
from summarizers.models.trained import read
from summarizers.training.corpora import Corpora, requests_of
from summarizers.training.recipe import Recipe
from summarizers.training.t5_objective import text_pairs
from summarizers.training.trainer import train

SEEDS = (1, 2, 3)
BEAMS = {"question": 8, "title": 4}


class Study:
    def __init__(self, data: Path, folder: Path, changes: dict[str, object]) -> None:
        self.folder, self.changes = folder, changes
        messages, titles = (data / name / "train.jsonl.gz" for name in ("questions", "titles"))
        written = Path(__file__).with_name("complaints.jsonl")
        self.corpora: Corpora = {"question": [messages, written], "title": [titles], "text": [messages, titles]}
        self.valid: Corpora = {task: [data / f"{task}s" / "valid.jsonl.gz"] for task in ("question", "title")}

    def trained(self, shipped: str, name: str, **changes: object) -> Recipe:
        recipe = replace(Recipe.read(shipped), name=name, **changes | self.changes)
        if not (self.folder / f"{name}.safetensors").exists():
            train(recipe, requests_of(self.corpora, recipe, self.folder), [], self.folder)
        return recipe

    def scores(self, recipe: Recipe, most: int | None = None) -> np.ndarray:
        """[documents, ROUGE-1 / 2 / L]."""
        model, rows = TunedT5(read(Adapter, self.folder / f"{recipe.name}.safetensors"), precision()), []
        whole = replace(recipe, **{"title_documents": 0, "question_documents": 0} | self.changes)
        for pair in islice(text_pairs(requests_of(self.valid, whole, self.folder), recipe), most):
            candidates = model.candidates(
                model.prompter.prompt(recipe.task, " ".join(pair.passage)), BEAMS[recipe.task]
            )
            found = Reference(pair.target).score(candidates[0].text if candidates else "")
            rows.append([100 * found[variant].f1 for variant in ("rouge1", "rouge2", "rougeL")])
        return np.array(rows)


def main(study: Study, seeds: tuple[int, ...]) -> None:
    starts = {
        "likelihood alone": "",
        "gap sentences first": study.trained("t5-gaps", "gaps").name,
        "factual gap sentences first": study.trained("t5-gaps", "factual-gaps", factual=True).name,
    }
    asking = {
        label: [study.trained("t5-question-likelihood", f"question-{start}-{s}", start=start, seed=s) for s in seeds]
        for label, start in starts.items()
    }
    asking["ranking after"] = [
        study.trained("t5-question-ranked", f"question-ranked-{s}", start=f"question--{s}", seed=s) for s in seeds
    ]
    few = {
        label: study.trained("t5-title-likelihood", f"few-{start}", start=start, title_documents=2000, batch=16)
        for label, start in starts.items()
    }
    full = {
        "likelihood alone": study.trained("t5-title-likelihood", "t5-title-likelihood"),
        "ranking after": study.trained("t5-title", "t5-title"),
    }
    tables = {
        "questions": {label: np.mean(list(map(study.scores, runs)), 0) for label, runs in asking.items()},
        "2,000 titles": {label: study.scores(recipe, 400) for label, recipe in few.items()},
        "all titles": {label: study.scores(recipe) for label, recipe in full.items()},
    }
    print_table(
        ["trained on", "stages", "ROUGE-1 / 2 / L", "gain in ROUGE-2"],
        (
            [
                name,
                label,
                " / ".join(f"{v:.1f}" for v in rows.mean(0)),
                gain(rows[:, 1], table["likelihood alone"][:, 1]),
            ]
            for name, table in tables.items()
            for label, rows in table.items()
        ),
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("folder", type=Path, help="keeps the adapters, so a stopped run goes on")
    parser.add_argument("--trial", action="store_true", help="a small model on three documents, to see that it runs")
    arguments = parser.parse_args()
    tiny = {"base": "google/flan-t5-small", "epochs": 1} | {f"{k}_documents": 3 for k in ("question", "title", "text")}
    main(Study(arguments.data, arguments.folder, tiny if arguments.trial else {}), SEEDS[: 1 if arguments.trial else 3])
