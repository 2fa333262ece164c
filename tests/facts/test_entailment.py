import torch
from transformers import AutoModelForSequenceClassification

from summarizers.models.adapter import Adapter
from summarizers.models.checkpoint import Checkpoint
from summarizers.models.entailment import entailment_model
from summarizers.models.entailment.deberta import Deberta
from summarizers.models.hub import NLI


def test_entailment():
    premise = "The wound had closed by Friday."
    same, opposite = entailment_model()([(premise, "The wound closed."), (premise, "The wound stayed open.")])
    assert same.entailment > 0.8 and opposite.contradiction > 0.8


def test_logits_with_an_adapter_merged_in_equal_those_of_transformers():
    chance = torch.Generator().manual_seed(0)
    # The longer input reaches the logarithmic position buckets.
    inputs = [[1, *torch.randint(5, 9000, (length,), generator=chance).tolist(), 2] for length in (7, 170)]
    original = AutoModelForSequenceClassification.from_pretrained(NLI.folder(), dtype=torch.float32)
    torch.manual_seed(0)
    adapter = Adapter.fresh(NLI.repository, 2, original)
    for up in adapter.up:
        torch.nn.init.normal_(up, std=0.02)
    adapter.attach(original)
    logits = Deberta(Checkpoint(NLI, torch.float32, adapter)).logits(inputs)
    with torch.inference_mode():
        expected = torch.cat([original(torch.tensor([ids])).logits for ids in inputs])
    torch.testing.assert_close(logits, expected, atol=1e-3, rtol=0)
