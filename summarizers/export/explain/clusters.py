"""The map of clusters."""

import math
from string import ascii_uppercase

from summarizers.explain import Explanation
from summarizers.explain.clusters import Cluster, ClusterMap, Point
from summarizers.export.explain.extractor import Sentences
from summarizers.export.explain.parts import backdrop
from summarizers.export.wording import counted

SIZE, MARGIN, LONGEST_BLOB = (760, 560), 40, 110
HUES = ("#56b4e9", "#e69f00", "#00b386", "#cc79a7", "#9b8be0", "#ee7733", "#a3b53a", "#8fa3ad")
CROSS = "m-6 -6l12 12m0 -12l-12 12"


def draw_clusters(explanation: Explanation, view: ClusterMap) -> str:
    shown = [member.sentence for cluster in view.clusters for member in cluster.members]
    sentences = Sentences(explanation, shown)
    blobs, marks, labels = [], [], []
    for number, cluster in enumerate(view.clusters):
        (x, y), name, hue = _placed(cluster.centroid), _name(number), f'style="--hue:{HUES[number % len(HUES)]}"'
        ends = [_placed(member.point) for member in cluster.members]
        spokes = "".join("M{} {}L{} {}".format(x, y, *end) for end in ends)
        near = "".join("M{} {}L{} {}".format(x, y, *end) for end in ends if math.dist((x, y), end) < LONGEST_BLOB)
        blobs.append(
            f'<g class="cluster" data-on="c{number}" {hue}><path class="blob" d="{near}"/>'
            f'<path class="spokes" d="{spokes}"/></g>'
        )
        marks.append(
            f'<g role="group" aria-label="Cluster {name}" data-row {hue}>{_dots(cluster, number, sentences)}</g>'
        )
        labels.append(
            f'<g class="centroid{" minor" if number >= len(ascii_uppercase) else ""}" data-on="c{number}">'
            f'<path d="M{x} {y}{CROSS}"/><text x="{x - 9}" y="{y - 10}" text-anchor="end">{name}</text></g>'
        )
        labels += [
            '<text class="number" x="{}" y="{}" dx="11" dy="19">{}</text>'.format(*_placed(m.point), m.sentence + 1)
            for m in cluster.members
            if m.sentence in sentences.labelled
        ]
    total = sum(cluster.sentences for cluster in view.clusters)
    repeats = len(explanation.document.sentences) - total
    notes = [
        f"{counted(total, 'sentence')} in {counted(len(view.clusters), 'cluster')}, lettered from the largest.",
        f"Only {len(shown)} sentences are drawn, spread over the text." if len(shown) < total else "",
        f"Repeats and bare answers ({repeats:,}) were not clustered." if repeats else "",
        f"The clustering used all {view.dimensions} dimensions. Flattened to two, neighbours mostly stay together, "
        "but distances are not true and the axes mean nothing.",
    ]
    key = {
        "sentence": '<circle class="dot" r="5"/>',
        "chosen, with its number": '<g class="chosen"><circle class="dot" r="9"/></g>',
        "centroid, joined to its sentences": f'<g class="centroid"><path d="M0 0{CROSS}"/></g>',
    }
    figure = "".join([backdrop(blobs), *marks, backdrop(labels)])
    return sentences.stage(figure, SIZE, "Sentences by cluster", key, notes)


def _dots(cluster: Cluster, number: int, sentences: Sentences) -> str:
    size = f"{_name(number)}: {counted(cluster.sentences, 'sentence')}, {counted(cluster.words, 'word')}"
    dots = []
    for member in cluster.members:
        centre = 'cx="{}" cy="{}"'.format(*_placed(member.point))
        radius = 9 if member.sentence in sentences.chosen else 5
        shapes = f'<circle class="target" {centre} r="{radius + 5}"/><circle class="dot" {centre} r="{radius}"/>'
        details = [("Cluster", size), ("From its centroid", f"{member.distance:.2f}")]
        dots.append(sentences.mark(member.sentence, shapes, details, f"c{number}"))
    return "".join(dots)


def _placed(point: Point) -> tuple[int, int]:
    x, y = (round(MARGIN + share * (side - 2 * MARGIN)) for share, side in zip(point, SIZE, strict=True))
    return x, y


def _name(number: int) -> str:
    rounds, letter = divmod(number, len(ascii_uppercase))
    return ascii_uppercase[letter] * (rounds + 1)
