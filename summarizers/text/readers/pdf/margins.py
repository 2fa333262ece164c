"""Running heads, page and line numbers, and text that is hidden or set sideways."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from summarizers.text.readers.alerts import is_clinical
from summarizers.text.readers.blocks import Block
from summarizers.text.readers.pdf.columns import PrintedLine, to_lines
from summarizers.text.readers.pdf.pages import PdfPage
from summarizers.text.readers.pdf.spans import TextRun
from summarizers.text.readers.superscripts import tidy

MARGIN_SHARE = 0.12
PAGE_NUMBER = re.compile(r"(page|p\.)?[-–]?#((of|/)#)?[-–]?")
NAMED_PAGE = re.compile(r"[-–|;]? ?\b(page \d+(?: ?(?:of|/) ?\d+)?);?", re.I)


def split_margins(pages: list[PdfPage]) -> tuple[list[list[TextRun]], list[Block], list[Block]]:
    """Each page's body, the running heads, and what else was taken from round it."""
    edges = [_edge_lines(page) for page in pages]
    pages_with: dict[str, set[int]] = defaultdict(set)
    for span in (span for lines in edges for line in lines for span in line.spans):
        pages_with[_pattern(span)].add(span.page)
    often = max(2, min(0.3 * len(pages), 4))
    bodies, heads, sideways, numbers = [], [], [], []
    for page, lines in zip(pages, edges, strict=True):
        running = [line for line in lines if _is_running(line, pages_with, often)]
        heads += [text for line in running for text in _head_texts(line)]
        taken = {id(span) for line in running for span in line.spans}
        spans = [span for span in page.spans if id(span) not in taken]
        layers: Counter[tuple[int, bool]] = Counter()
        for span in spans:
            layers[span.style.layer] += len(span.text)
        main = max(layers, key=layers.__getitem__, default=None)
        sideways += [span.text for span in spans if span.style.layer != main]
        spans = [span for span in spans if span.style.layer == main]
        counted = _line_numbers(spans)
        numbers += [f"{counted[0].text}–{counted[-1].text}"] if counted else []
        taken = set(map(id, counted))
        bodies.append([span for span in spans if id(span) not in taken])
    kinds = {"sideways or hidden text": sideways, "line numbers": numbers}
    others = [Block(kind, text) for kind, texts in kinds.items() for text in dict.fromkeys(map(tidy, texts))]
    return bodies, [Block("paragraph", tidy(head)) for head in heads], others


def _head_texts(line: PrintedLine) -> list[str]:
    """A banner apart from its page's number, so that it is the same on every page."""
    if not is_clinical(line.text):
        return [line.text]
    numbers = [span.text for span in line.spans if PAGE_NUMBER.fullmatch(_pattern(span)) and span is line.spans[-1]]
    text = "; ".join(span.text for span in line.spans[: len(line.spans) - len(numbers)]).replace(":;", ":")
    return [NAMED_PAGE.sub(" ", text).strip(" ;"), *NAMED_PAGE.findall(text), *numbers]


def _pattern(span: TextRun) -> str:
    return re.sub(r"\d+", "#", span.text.replace(" ", "").casefold())


def _is_running(line: PrintedLine, pages_with: dict[str, set[int]], often: float) -> bool:
    patterns = [_pattern(span) for span in line.spans]
    repeated = [key for key in patterns if len(pages_with[key]) >= often or PAGE_NUMBER.fullmatch(key)]
    return any(key.startswith("page#") for key in repeated) or 2 * len("".join(repeated)) > len("".join(patterns))


def _edge_lines(page: PdfPage) -> list[PrintedLine]:
    """Lines in the top or bottom margin that a gap sets off from the rest."""
    lines = to_lines([span for span in page.spans if span.style.turn == 0])
    found: list[PrintedLine] = []
    for inward, edge in ((lines, page.top), (lines[::-1], page.bottom)):
        outer = [line for line in inward[:5] if abs(line.baseline - edge) < MARGIN_SHARE * (page.bottom - page.top)]
        while outer and len(outer) < len(inward):
            if abs(inward[len(outer)].baseline - outer[-1].baseline) > 1.7 * outer[-1].style.size:
                break
            outer.pop()
        found += outer
    return found


def _line_numbers(spans: list[TextRun]) -> list[TextRun]:
    """A manuscript's count down the left margin, beside nearly every line."""
    margin = min((span.left for span in spans if not span.text.isdecimal()), default=0)
    numbers = [span for span in spans if span.text.isdecimal() and span.right < margin and len(span.text) < 5]
    numbers.sort(key=lambda span: span.baseline)
    steps = [int(later.text) - int(span.text) for span, later in pairwise(numbers)]
    return numbers if len(steps) >= 7 and set(steps) in ({1}, {5}) else []
