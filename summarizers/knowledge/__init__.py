"""From medical terms to the concepts they name."""

from summarizers.knowledge.finder import ConceptFinder, Mention
from summarizers.knowledge.index import Concept, Vocabulary
from summarizers.knowledge.loading import load_vocabulary, vocabulary
from summarizers.knowledge.shorthand import Shorthand, find_shorthand

__all__ = [
    "Concept", "ConceptFinder", "Mention", "Shorthand", "Vocabulary", "find_shorthand", "load_vocabulary", "vocabulary",
]  # fmt: skip
