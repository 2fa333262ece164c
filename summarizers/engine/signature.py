"""What decides a comparison's scores, so that two sets of them can be told comparable or not."""

import hashlib
import json
import os
import sys
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict
from importlib import import_module, metadata
from pathlib import Path
from types import ModuleType
from typing import Any

from summarizers.engine.settings import Settings
from summarizers.methods.custom.definitions import OwnFunction, OwnModel
from summarizers.metrics.bootstrap import RESAMPLES
from summarizers.models import custom_files, entailment
from summarizers.models.hub import Pretrained
from summarizers.text.samples import ROOT

PACKAGES = (
    *("second-opinion", "torch", "transformers", "tokenizers", "sentence-transformers", "scikit-learn", "numpy"),
    *("nltk", "medical-named-entity-recognition", "drug-named-entity-recognition"),
)
ROUGE = "as rouge-score 0.1.2 with Porter stemming; one sentence a line for Lsum; means are of each document's F1"
STATISTICS = f"95% percentile bootstrap over documents, seed 0, at least {RESAMPLES} resamples; paired, Holm-corrected"


def signature(settings: Settings, added: bool = False) -> dict[str, Any]:
    """`added`: there are summaries made elsewhere, which the fact check's model reads."""
    methods = settings.line_up()
    modules = [import_module(f"summarizers.methods.{method.module}") for method in methods]
    with_models = [module for module in modules if hasattr(module, "load")]
    models = _pretrained(with_models + [entailment] * needs_entailment(settings, added))
    models.update(base for method in methods if method.weights and (base := _adapted(method.weights)))
    signed = {
        "versions": {name: _version(name) for name in PACKAGES},
        "settings": asdict(settings) | {"methods": [method.name for method in methods]},
        "rouge": ROUGE,
        "statistics": STATISTICS,
        "vocabulary": Path(os.environ.get("SECOND_OPINION_VOCABULARY") or "packaged").name,
        "models": {model.repository: model.revision() for model in sorted(models, key=repr)},
    }
    if own := {method.own.name: _described(method.own) for method in methods if method.own}:
        signed["own"] = own
    if with_models or models:
        from summarizers.models.device import device, precision

        signed |= {"weights": _weights(), "device": device().type, "precision": str(precision()).split(".")[-1]}
    if any(method.module == "bart" for method in methods):
        from summarizers.models.linear import uses_int8

        signed |= {"int8": True} if uses_int8() else {}
    return signed


def keep_precision(signed: Mapping[str, Any]) -> None:
    """Before any model loads: unless the user says otherwise, a run whose BART began without int8 goes on so."""
    name = {"float32": "fp32", "bfloat16": "bf16", "float16": "fp16"}.get(signed.get("precision", ""))
    if name and "facebook/bart-large-cnn" in signed.get("models", ()) and not signed.get("int8"):
        os.environ.setdefault("SECOND_OPINION_PRECISION", name)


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


def _described(own: OwnModel | OwnFunction) -> dict[str, Any]:
    if isinstance(own, OwnFunction):
        return {"function": getattr(own.function, "__qualname__", type(own.function).__name__)}
    options = {name: getattr(own, name) for name in ("prefix", "input_tokens", "passage_words")}
    source = own.source.name if isinstance(own.source, Path) else own.source
    return {"source": source, "revision": custom_files.revision(own.source), **options}


def _version(package: str) -> str | None:
    try:
        return metadata.version(package)
    except metadata.PackageNotFoundError:
        checkout = ROOT / "pyproject.toml"
        project = tomllib.loads(checkout.read_text("utf-8"))["project"] if checkout.is_file() else {}
        return project["version"] if project.get("name") == package else None


def _pretrained(modules: Iterable[ModuleType]) -> set[Pretrained]:
    """The models that these modules name, or that any module of ours that they import names."""
    found, seen, waiting = set(), set(), [module.__name__ for module in modules]
    while waiting:
        name = waiting.pop()
        if name in seen or not name.startswith("summarizers."):
            continue
        seen.add(name)
        for value in list(vars(sys.modules[name]).values()):
            if isinstance(value, Pretrained):
                found.add(value)
            elif isinstance(value, ModuleType):
                waiting.append(value.__name__)
            elif callable(value):
                waiting.append(str(getattr(value, "__module__", "")))
    return found


def _adapted(weights: str) -> Pretrained | None:
    """The model that these weights are an adapter for, if they are one."""
    from safetensors import safe_open

    from summarizers.models.trained import weights_path

    with safe_open(weights_path(weights), "pt") as stored:
        base = json.loads(stored.metadata()["shape"]).get("base")
    return Pretrained(base, (custom_files.CONFIG,)) if base else None


def _weights() -> dict[str, str]:
    """The start of the SHA-256 of each shipped model, or of the user's own in its place."""
    from summarizers.models.trained import SHIPPED, weights_path

    names = sorted(path.stem for path in SHIPPED.glob("*.safetensors"))
    return {name: hashlib.sha256(weights_path(name).read_bytes()).hexdigest()[:16] for name in names}
