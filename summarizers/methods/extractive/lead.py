"""Lead: the first sentences."""

from summarizers.methods.analysis import Analysis
from summarizers.methods.extractive.selection import extract
from summarizers.methods.method import Method
from summarizers.methods.summary import TASKS, Request, Summary


class Lead(Method):
    def summarize(self, request: Request, analysis: Analysis) -> Summary:
        return extract(request, range(len(request.document.sentences)))


LEAD = Lead(
    name="lead",
    title="Lead",
    blurb="The first sentences.",
    explanation="Lead takes sentences from the top until the length is filled, without looking at what they say. That "
    "suits news, which puts the point first, and fails on papers, which open with background.",
    family="extractive",
    priority="plain",
    tasks=TASKS,
    default=True,
)
