"""The one training loop: seeded, and resumable from its last checkpoint with the same result."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import asdict
from itertools import chain
from pathlib import Path
from statistics import fmean

import torch

from summarizers import progress
from summarizers.errors import InputError
from summarizers.models import trained
from summarizers.models.device import device
from summarizers.owner_only import private_file, private_folder
from summarizers.training.corpora import Analysed
from summarizers.training.extractor_objective import ExtractorObjective
from summarizers.training.objective import Objective, batches, mixed_precision
from summarizers.training.pointer_objective import PointerObjective
from summarizers.training.recipe import Recipe

WARM_UP = 0.03


def train(
    recipe: Recipe,
    requests: Iterable[Analysed],
    validation: Iterable[Analysed],
    folder: Path,
    claims: Iterable[Path] = (),
    valid_claims: Iterable[Path] = (),
) -> Path:
    """Train, leaving a checkpoint and the loss curve in the folder, and return the path of the weights."""
    if recipe.model == "entailment":
        from summarizers.training.claims import made_claims, read_claims
        from summarizers.training.entailment_objective import EntailmentObjective

        labelled = chain(read_claims(claims), made_claims(requests, recipe.seed))
        valid = chain(read_claims(valid_claims), made_claims(validation, recipe.seed))
        return fit(EntailmentObjective(labelled, valid, recipe, folder), recipe, folder)
    if recipe.model == "t5":
        from summarizers.training.t5_objective import T5Objective, text_pairs

        pairs, held_out = text_pairs(requests, recipe, recipe.variations), text_pairs(validation, recipe)
        return fit(T5Objective(pairs, held_out, recipe, folder), recipe, folder)
    if recipe.model == "bart":
        from summarizers.training.adversarial import AdversarialObjective
        from summarizers.training.bart_examples import bart_examples
        from summarizers.training.bart_objective import BartObjective

        kind = AdversarialObjective if recipe.stage == "adversarial" else BartObjective
        return fit(
            kind(bart_examples(requests, recipe), bart_examples(validation, recipe), recipe, folder), recipe, folder
        )
    if recipe.model == "pointer":
        return fit(PointerObjective(requests, validation, recipe, folder), recipe, folder)
    return fit(ExtractorObjective(requests, validation, recipe), recipe, folder)


def fit(objective: Objective, recipe: Recipe, folder: Path) -> Path:
    if not objective.examples:
        raise InputError("The corpus gave nothing to learn from: no document has a reference that aligns with it.")
    network = objective.network
    at_start = [weight.detach().clone() for weight in network.parameters()]
    plan = [batch for n in range(recipe.epochs) for batch in batches(objective.examples, recipe.batch, recipe.seed + n)]
    groups = [
        {
            "params": [weight for name, weight in network.named_parameters() if (name in objective.started) == old],
            "share": share,
        }
        for old, share in ((False, 1), (True, recipe.start_rate_share))
    ]
    optimizer = torch.optim.AdamW(groups, weight_decay=0.05, betas=(0.9, 0.98), fused=True)

    checkpoint = private_folder(folder) / f"{recipe.name}.checkpoint"
    run = asdict(recipe) | {
        "data": hashlib.sha256(b"".join(example[0].tobytes() for example in objective.examples)).hexdigest()
    }
    curve: list[dict[str, float | None]] = []
    done = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint, map_location=device(), weights_only=True)
        if asdict(Recipe(recipe.name)) | saved["run"] != run:  # a setting that it lacks had its default
            raise InputError(f"{checkpoint} is from another recipe or corpus. Choose another folder.")
        network.load_state_dict(saved["network"])
        optimizer.load_state_dict(saved["optimizer"])
        curve, done = saved["curve"], saved["step"]

    recent: list[float] = []
    for step, batch in enumerate(plan[done:], done + 1):
        torch.manual_seed(recipe.seed * len(plan) + step)
        share = step / (len(plan) + 1)
        for group in optimizer.param_groups:
            group["lr"] = recipe.learning_rate * group["share"] * min(share / WARM_UP, (1 - share) / (1 - WARM_UP))
        network.train()
        with mixed_precision():
            loss, shown = objective.losses(batch)
        optimizer.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimizer.step()
        recent.append(shown.item())
        if step % recipe.checkpoint_steps == 0 or step == len(plan):
            curve.append({"step": step, "train": fmean(recent), "valid": _validation_loss(objective, recipe)})
            recent = []
            state = {"network": network.state_dict(), "optimizer": optimizer.state_dict()}
            partial = private_file(checkpoint.with_suffix(".partial"))
            torch.save(state | {"run": run, "curve": curve, "step": step}, partial)
            partial.replace(checkpoint)
            private_file(folder / f"{recipe.name}.curve.json").write_text(json.dumps(curve, indent=1))
        valid = f", validation loss {curve[-1]['valid']:.3f}" if curve and curve[-1]["valid"] else ""
        progress.report(f"Training {recipe.name}, step {step:,} of {len(plan):,}{valid}", share)
    for weight, old in zip(network.parameters(), at_start, strict=True):
        weight.detach().lerp_(old, recipe.start_share)  # keeps what was learned before (Wortsman et al. 2022)
    trained.save(network, objective.shape, weights := folder / f"{recipe.name}.safetensors")
    return private_file(weights)


@torch.no_grad()
def _validation_loss(objective: Objective, recipe: Recipe) -> float | None:
    objective.network.eval()
    with mixed_precision():
        losses = [objective.losses(batch)[1].item() for batch in batches(objective.validation, recipe.batch, 0)]
    return fmean(losses) if losses else None
