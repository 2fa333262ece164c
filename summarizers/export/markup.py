"""Jinja templates, which escape whatever they are given. Each lies beside its module, and holds macros."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream
from markupsafe import Markup

from summarizers.export.wording import DISCLAIMER, counted, percent, points, rouge_name, shortened

_LINE_BREAK = re.compile(r"\n\s*")


class _Unindented(Extension):
    """A template's line breaks and indentation are for its reader. On the page they would show as spaces."""

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        return (t._replace(value=_LINE_BREAK.sub("", t.value)) if t.type == "data" else t for t in stream)


def marked(text: str, **spans: Iterable[tuple[int, int]]) -> str:
    """The text, with each class of span wrapped. Spans may overlap. Without any, it stays plain text."""
    listed = [(name, start, end) for name, found in spans.items() for start, end in found]
    if not listed:
        return text
    edges = sorted({0, len(text), *(edge for _, start, end in listed for edge in (start, end))})
    pieces = []
    for left, right in pairwise(edges):
        names = " ".join(dict.fromkeys(name for name, start, end in listed if start <= left and right <= end))
        piece = text[left:right]
        pieces.append(Markup('<span class="{}">{}</span>').format(names, piece) if names else piece)
    return Markup().join(pieces)


_environment = Environment(
    loader=PackageLoader("summarizers", ""), autoescape=True, undefined=StrictUndefined, extensions=[_Unindented]
)
_environment.globals |= {each.__name__: each for each in (counted, percent, points, rouge_name, shortened, marked)}
_environment.globals["DISCLAIMER"] = DISCLAIMER


def macros(path: str, **names: Any) -> Any:
    """Compiles the template at this path in the package. Its macros are functions that return `Markup`."""
    return _environment.get_template(path, globals=names).module


def asset(path: str) -> Markup:
    """A style sheet or script of the package."""
    return Markup((Path(__file__).parents[1] / path).read_text("utf-8"))
