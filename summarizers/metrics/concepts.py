"""Which medical concepts a summary kept, missed and added."""

from collections.abc import Iterable
from dataclasses import dataclass

from summarizers.knowledge import Mention


@dataclass(frozen=True)
class ConceptCoverage:
    """Names of concepts, each once, in order of first mention."""

    kept: tuple[str, ...]
    missed: tuple[str, ...]
    added: tuple[str, ...]

    @property
    def precision(self) -> float | None:
        """None for a summary without concepts."""
        return self._share_kept(self.added)

    @property
    def recall(self) -> float | None:
        """None where there was no concept to keep."""
        return self._share_kept(self.missed)

    def _share_kept(self, others: tuple[str, ...]) -> float | None:
        total = len(self.kept) + len(others)
        return len(self.kept) / total if total else None


def concept_coverage(summary: Iterable[Mention], target: Iterable[Mention]) -> ConceptCoverage:
    """Compare a summary's mentions with a target's: its source, or a reference summary."""
    written, wanted = ({mention.id: mention.concept for mention in found} for found in (summary, target))
    return ConceptCoverage(
        kept=tuple(name for concept, name in wanted.items() if concept in written),
        missed=tuple(name for concept, name in wanted.items() if concept not in written),
        added=tuple(name for concept, name in written.items() if concept not in wanted),
    )
