"""What decides a comparison's scores, so that two sets of them can be told comparable or not."""

import hashlib
import os
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from importlib import metadata
from pathlib import Path
from typing import Any

from summarizers.engine.settings import Settings
from summarizers.metrics import bertscore
from summarizers.metrics.significance import STATISTICS
from summarizers.models import entailment
from summarizers.models.hub import MINILM, NLI, Pretrained
from summarizers.text.samples import ROOT

PACKAGES = (
    *("second-opinion", "torch", "transformers", "tokenizers", "sentence-transformers", "scikit-learn", "numpy"),
    *("nltk", "readability", "medical-named-entity-recognition", "drug-named-entity-recognition"),
)
ROUGE = "as rouge-score 0.1.2 with Porter stemming; one sentence a line for Lsum; means are of each document's F1"
CHECK_MODELS = (NLI, MINILM)
CHECK_WEIGHTS = (entailment.WEIGHTS,)


def signature(settings: Settings, added: bool = False) -> dict[str, Any]:
    """It names only what the run uses. `added`: there are summaries made elsewhere, which are checked too."""
    methods, checked = settings.line_up(), needs_entailment(settings, added)
    models = {model for method in methods for model in method.models}.union(CHECK_MODELS if checked else ())
    weights = {name for method in methods for name in method.weights}.union(CHECK_WEIGHTS if checked else ())
    signed: dict[str, Any] = {
        "versions": {name: version_of(name) for name in PACKAGES},
        "settings": signed_settings(settings),
        "rouge": ROUGE,
        "statistics": STATISTICS,
        "vocabulary": Path(os.environ.get("SECOND_OPINION_VOCABULARY") or "packaged").name,
        **(_loaded(models, sorted(weights)) if models or weights else {"models": {}}),
    }
    if settings.bertscore:
        signed["bertscore"] = bertscore.signature()
    if shorthand := os.environ.get("SECOND_OPINION_SHORTHAND"):
        signed["shorthand"] = Path(shorthand).name
    for method in methods:
        for key, value in method.signature().items():
            signed[key] = signed.get(key, {}) | value if isinstance(value, dict) else value
    return signed


def _loaded(models: set[Pretrained], weights: list[str]) -> dict[str, Any]:
    """Each model's commit, and the start of the SHA-256 of each file of weights."""
    from summarizers.models.device import hardware
    from summarizers.models.trained import base_of, weights_path

    models = models | {Pretrained(base) for base in map(base_of, weights) if base}
    return {
        "models": {model.repository: model.revision() for model in sorted(models, key=repr)},
        "weights": {name: hashlib.sha256(weights_path(name).read_bytes()).hexdigest()[:16] for name in weights},
        **hardware(),
    }


def signed_settings(settings: Settings) -> dict[str, Any]:
    methods = settings.line_up()
    usual = "select" if all(method.usual_strategy == "select" for method in methods) else "each method's own"
    signed = asdict(settings) | {"methods": [method.name for method in methods], "strategy": settings.strategy or usual}
    del signed["prompts"], signed["repair_chat"]  # each chat model signs its own
    del signed["bertscore"]  # signed with its model, where it is used
    # The user's points may speak of a patient, and a signature travels with every export.
    if required := signed.pop("must_mention"):
        signed["must_mention"] = hashlib.sha256("\n".join(required).encode()).hexdigest()[:16]
    return signed


def needs_entailment(settings: Settings, added: bool) -> bool:
    """Sentences copied whole are checked without the model."""
    return added or any(method.family == "abstractive" for method in settings.line_up())


def flattened(signed: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    """Pairs such as ("settings.task", "title")."""
    for name, value in signed.items():
        if isinstance(value, Mapping):
            yield from flattened(value, f"{prefix}{name}.")
        else:
            yield f"{prefix}{name}", ",".join(value) if isinstance(value, list) else str(value)


def version_of(package: str) -> str | None:
    """A checkout's own word comes first: an editable install still has the version that it was installed at."""
    checkout = ROOT / "pyproject.toml"
    project = tomllib.loads(checkout.read_text("utf-8"))["project"] if checkout.is_file() else {}
    try:
        return project["version"] if project.get("name") == package else metadata.version(package)
    except metadata.PackageNotFoundError:
        return None
