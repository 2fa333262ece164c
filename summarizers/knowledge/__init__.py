"""From medical terms to the concepts they name."""

from summarizers.knowledge.finder import ConceptFinder, Mention
from summarizers.knowledge.index import Concept, Vocabulary
from summarizers.knowledge.loading import load_vocabulary, vocabulary

__all__ = ["Concept", "ConceptFinder", "Mention", "Vocabulary", "load_vocabulary", "vocabulary"]
