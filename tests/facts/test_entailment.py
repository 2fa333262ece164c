import torch
from transformers import AutoModelForSequenceClassification

from summarizers.models.entailment import NLI, entailment_model
from summarizers.models.entailment.deberta import Deberta


def test_entailment():
    premise = "The wound had closed by Friday."
    same, opposite = entailment_model()([(premise, "The wound closed."), (premise, "The wound stayed open.")])
    assert same > 0.9 > 0.1 > opposite


def test_logits_equal_those_of_transformers():
    folder = NLI.folder()
    chance = torch.Generator().manual_seed(0)
    # The longer input reaches the logarithmic position buckets.
    inputs = [[1, *torch.randint(5, 9000, (length,), generator=chance).tolist(), 2] for length in (7, 170)]
    logits = Deberta(folder, torch.device("cpu"), torch.float32).logits(inputs)
    original = AutoModelForSequenceClassification.from_pretrained(folder, dtype=torch.float32)
    with torch.inference_mode():
        expected = torch.cat([original(torch.tensor([ids])).logits for ids in inputs])
    torch.testing.assert_close(logits, expected, atol=1e-3, rtol=0)
