"""The similarity graph: sentences round a ring in the text's order, with links across it and scores outward."""

import math

from summarizers.explain import Explanation
from summarizers.explain.graph import LINKS_A_SENTENCE, Node, SimilarityGraph
from summarizers.export.explain.extractor import Sentences
from summarizers.export.explain.parts import backdrop, label_width, spread
from summarizers.export.wording import shortened

SIZE, RADIUS, LONGEST_BAR = (760, 640), 205, 62
OPENING = 0.16  # radians left free at the top, between the last sentence and the first


def draw_graph(explanation: Explanation, view: SimilarityGraph) -> str:
    nodes = view.nodes
    sentences = Sentences(explanation, [node.sentence for node in nodes])
    step = (math.tau - OPENING) / len(nodes)
    angles = {node.sentence: OPENING / 2 + (place + 0.5) * step for place, node in enumerate(nodes)}
    best, width = max(node.score for node in nodes), min(18, 0.72 * step * RADIUS)
    tips = {node.sentence: RADIUS + 4 + LONGEST_BAR * node.score / best for node in nodes}
    marks = []
    for node in nodes:
        angle = angles[node.sentence]
        shapes = (
            f'<path class="reach" stroke-width="{min(40, step * RADIUS * 1.2):.1f}" '
            f'd="M{_at(angle, RADIUS - 8)}L{_at(angle, RADIUS + LONGEST_BAR + 8)}"/>'
            f'<path class="ray" stroke-width="{width:.1f}" '
            f'd="M{_at(angle, RADIUS + 2)}L{_at(angle, tips[node.sentence])}"/>'
        )
        marks.append(sentences.mark(node.sentence, shapes, _details(node)))
    outer, total = RADIUS + LONGEST_BAR + 12, len(explanation.document.sentences)
    places = spread([angles[i] for i in sentences.labelled], label_width(total) / outer, OPENING, math.tau - OPENING)
    labels = "".join(
        f'<path class="leader" d="M{_at(angles[index], tips[index] + 2)}L{_at(place, outer)}"/>'
        f'<text class="number" transform="translate({_at(place, outer + 16)})" dy="5" text-anchor="middle">'
        f"{index + 1}</text>"
        for index, place in zip(sentences.labelled, places, strict=True)
    )
    start = f'<text class="section" x="{SIZE[0] / 2}" y="14">start →</text>'
    notes = [
        "Sentences run clockwise from the top.",
        f"Of {total:,}, only the best {len(nodes)} are drawn, and links among them." if len(nodes) < total else "",
        f"Each one's {LINKS_A_SENTENCE} strongest links are drawn; the scores come from all links."
        if any(node.links for node in nodes)
        else "No two share a content word, so there are no links and the scores are equal.",
    ]
    key = {
        "sentence: longer scores higher": '<path class="ray" stroke-width="7" d="M0 10V-6"/>',
        "chosen, with its number": '<g class="chosen"><path class="ray" stroke-width="7" d="M0 10V-11"/></g>',
        "link: thicker is more alike": '<path class="link on" stroke-width="3" d="M-11 8Q0 -12 11 8"/>',
    }
    figure = "".join([_links(nodes, angles), *marks, backdrop([labels, start])])
    return sentences.stage(figure, SIZE, "Sentences and their links", key, notes)


def _details(node: Node) -> list[tuple[str, str]]:
    links = [
        (f"Link to {link.sentence + 1}", f"weight {link.weight:.2f}, sharing {shortened(', '.join(link.words), 32)}")
        for link in node.links
    ]
    return [("Score", f"{node.score:.2f}"), *links]


def _links(nodes: list[Node], angles: dict[int, float]) -> str:
    weights = {
        (min(node.sentence, link.sentence), max(node.sentence, link.sentence)): link.weight
        for node in nodes
        for link in node.links
    }
    strongest, paths = max(weights.values(), default=1), []
    for (first, second), weight in weights.items():
        one, other = angles[first], angles[second]
        bend = RADIUS * (0.8 - 0.7 * abs(math.sin((other - one) / 2)))  # neighbours' links stay near the rim
        paths.append(
            f'<path class="link" data-on="s{first} s{second}" stroke-width="{0.5 + 4.5 * weight / strongest:.1f}" '
            f'd="M{_at(one, RADIUS)}C{_at(one, bend)} {_at(other, bend)} {_at(other, RADIUS)}"/>'
        )
    faintness = min(0.45, 0.1 + 25 / max(len(paths), 1))
    return f'<g aria-hidden="true" style="--faintness:{faintness:.2f}">{"".join(paths)}</g>'


def _at(angle: float, radius: float) -> str:
    return f"{SIZE[0] / 2 + radius * math.sin(angle):.1f} {SIZE[1] / 2 - radius * math.cos(angle):.1f}"
