import pytest
import torch

from summarizers.methods.generation.prompt_lookup import Decoding, decode
from summarizers.models.bart import Bart, bart
from summarizers.models.checkpoint import Checkpoint
from summarizers.models.device import precision
from summarizers.models.hub import BART_CNN
from summarizers.models.linear import Int8Linear, uses_int8
from summarizers.text.parse import parse
from summarizers.text.samples import samples

pytestmark = pytest.mark.skipif(not uses_int8(), reason="This processor does not multiply in 8 bits.")


def test_a_token_is_not_blurred_by_a_loud_neighbour_or_a_loud_input():
    torch.manual_seed(0)
    reach = torch.ones(256).index_fill(0, torch.tensor(7), 80)
    weight, bias, values = torch.randn(64, 256) / reach, torch.randn(64), torch.randn(4, 256) * reach
    values[0] *= 1000
    values[1] = 0
    layer, exact = Int8Linear(weight, bias, reach=reach), values @ weight.T + bias
    assert ((layer(values) - exact).norm(dim=1) / exact.norm(dim=1)).max() < 0.02
    assert torch.equal(layer(values[2:3]), layer(values)[2:3])


@torch.inference_mode()
def test_bart_chooses_nearly_the_same_tokens_in_8_bits():
    exact, sentences = Bart(Checkpoint(BART_CNN, precision())), parse(samples()["case-report"].text).sentences
    sources = [exact.tokenizer.encode(" ".join(s.text for s in sentences[n : n + 3])).ids for n in range(0, 12, 3)]
    parts = [Decoding(source, source[1:2]) for source in sources]
    decode(exact, parts)
    fed = [exact.opening + part.tokens for part in parts]
    first, second = (model.decode(model.encode(sources, 260), fed).argmax(1) for model in (exact, bart()))
    assert (first == second).float().mean() > 0.96
