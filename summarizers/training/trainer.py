"""The training loop: seeded, and resumable from its last checkpoint with the same result."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import torch

from summarizers import progress
from summarizers.abstractive.pointer.network import PointerGenerator
from summarizers.abstractive.pointer.words import Lexicon
from summarizers.errors import InputError
from summarizers.models.device import device, precision
from summarizers.models.embeddings import word_vectors
from summarizers.training.examples import Example, batches, commonest_words, example_of, losses
from summarizers.training.pairs import Pair
from summarizers.training.recipe import Recipe

WARM_UP = 0.03


def train(pairs: Sequence[Pair], validation: Sequence[Pair], recipe: Recipe, folder: Path) -> Path:
    """Train, leaving a checkpoint and curve.json in the folder, and return the path of the weights."""
    if not pairs:
        raise InputError("The corpus gave nothing to learn from: no reference aligns with its source.")
    progress.report(f"Numbering {len(pairs):,} pairs")
    vocabulary = commonest_words(pairs, recipe.vocabulary)
    lexicon = Lexicon(vocabulary)
    examples, held_out = ([example_of(pair, lexicon) for pair in part] for part in (pairs, validation))
    vectors = word_vectors(lexicon.words).to(device())
    plan = [batch for epoch in range(recipe.epochs) for batch in batches(examples, recipe.batch, recipe.seed + epoch)]

    torch.manual_seed(recipe.seed)
    network = PointerGenerator(vocabulary, recipe.width, recipe.hidden, recipe.dropout).to(device())
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=0.05, betas=(0.9, 0.98), fused=True)
    folder.mkdir(parents=True, exist_ok=True)
    checkpoint, weights = folder / "checkpoint.pt", folder / "pg.safetensors"
    run = asdict(recipe) | {"pairs": len(pairs), "distinct words": len(lexicon.words)}
    curve: list[dict[str, float | None]] = []
    done = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint, map_location=device(), weights_only=True)
        if saved["run"] != run:
            raise InputError(f"{folder} holds a run with another recipe or corpus. Choose another folder.")
        network.load_state_dict(saved["network"])
        optimizer.load_state_dict(saved["optimizer"])
        curve, done = saved["curve"], saved["step"]

    recent: list[float] = []
    for step, batch in enumerate(plan[done:], done + 1):
        torch.manual_seed(recipe.seed * len(plan) + step)
        share = step / (len(plan) + 1)
        optimizer.param_groups[0]["lr"] = recipe.learning_rate * min(share / WARM_UP, (1 - share) / (1 - WARM_UP))
        with torch.autocast(device().type, torch.bfloat16, enabled=precision() == torch.bfloat16):
            loss, surprise = losses(network.train(), batch, vectors, recipe)
        optimizer.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimizer.step()
        recent.append(surprise.item())
        if step % recipe.checkpoint_steps == 0 or step == len(plan):
            valid = _validation_loss(network, held_out, vectors, recipe)
            curve.append({"step": step, "train": sum(recent) / len(recent), "valid": valid})
            recent = []
            state = {"network": network.state_dict(), "optimizer": optimizer.state_dict()}
            torch.save(state | {"run": run, "curve": curve, "step": step}, folder / "checkpoint.partial")
            (folder / "checkpoint.partial").replace(checkpoint)
            (folder / "curve.json").write_text(json.dumps(curve, indent=1))
            network.save(weights)
        progress.report(f"Training, step {step:,} of {len(plan):,}", share)
    network.save(weights)
    return weights


@torch.no_grad()
def _validation_loss(
    network: PointerGenerator, examples: Sequence[Example], vectors: torch.Tensor, recipe: Recipe
) -> float | None:
    found = [losses(network.eval(), batch, vectors, recipe)[1].item() for batch in batches(examples, recipe.batch, 0)]
    return sum(found) / len(found) if found else None
