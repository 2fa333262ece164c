"""BERTSum (Liu 2019) and HEGEL (Zhang et al. 2022): sentence embeddings, layers that mix them, and a classifier.

They depart from their papers in that the encoder is frozen and reads a sentence at a time, so no text is cut off.
"""

from dataclasses import replace

from summarizers.methods.analysis import Analysis
from summarizers.methods.extractive.selection import extract
from summarizers.methods.method import Method
from summarizers.methods.summary import Request, Summary
from summarizers.models.embeddings import encoder
from summarizers.models.hub import MINILM

_RANKING = "The best scores fill the length, and a sentence drops for repeating a better one."


class LearnedExtractor(Method):
    def load_models(self) -> int:
        from summarizers.methods.extractive.learned.ranking import SentenceScorer
        from summarizers.models.trained import trained, weight_bytes

        return encoder().weight_bytes + weight_bytes(trained(SentenceScorer, self.weights[0]))

    def summarize(self, request: Request, analysis: Analysis) -> Summary:
        scores = analysis.bertsum(request.task, self.weights[0])
        return extract(request, scores.ranking, scores)


BERTSUM = LearnedExtractor(
    name="bertsum",
    title="BERTSum",
    blurb="Learned what abstracts draw on.",
    explanation="BERTSum is a network that learned from papers which sentences their abstracts draw on. It scores each "
    "one by its meaning, wording and place, in the light of the sentences around it, but puts a clinical "
    f"note's key points first. {_RANKING}",
    family="extractive",
    priority="light",
    models=(MINILM,),
    weights=("bertsum",),
)
HEGEL = replace(
    BERTSUM,
    name="hegel",
    title="HEGEL",
    blurb="Like BERTSum, over sections, topics, keywords.",
    explanation="HEGEL is a network that learned from papers which sentences their abstracts draw on. Sentences inform "
    f"each other only through hyperedges: the section, the topic and the keywords that they share. {_RANKING}",
    weights=("hegel",),
)
