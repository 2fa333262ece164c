"""The tabs that show how a method worked and what ROUGE counted."""

import weakref
from collections.abc import Callable

import streamlit as st

from summarizers.engine.comparison import Comparison
from summarizers.engine.result import Result
from summarizers.explain import explain, explain_rouge, priority_of
from summarizers.export.explain import SCRIPT, STYLE, draw
from summarizers.export.markup import asset
from summarizers.progress import Priority
from summarizers.ui import waiting
from summarizers.ui.view_cache import cached

_component = st.components.v2.component("explained", css=str(STYLE), js=str(SCRIPT + asset("ui/explain.js")))
_PUNCTUATION = str.maketrans({mark: f"\\{mark}" for mark in "\\`*_{}[]<>()#+-.!|$~:&@/="})


def show_explained(markup: str, key: str) -> None:
    _component(data={"markup": markup}, key=key)


def show_internals(comparison: Comparison, key: str) -> None:
    results = [result for result in comparison.results if result.family != "added" and not result.error]
    if name := _choose(results, f"{key}-how"):
        _show(comparison, name, lambda: draw(explain(comparison, name)), priority_of(comparison, name), f"{key}-how")
    else:
        st.info("Choose a method and press Compare. There is no telling how a summary from elsewhere was made.")


def show_rouge(comparison: Comparison, key: str) -> None:
    if name := _choose([result for result in comparison.results if result.rouge], f"{key}-counted"):
        _show(comparison, name, lambda: draw(explain_rouge(comparison, name)), "plain", f"{key}-counted")


def _choose(results: list[Result], key: str) -> str | None:
    # A label is Markdown, and a user's model may be named anything.
    labels = {result.method: result.name.translate(_PUNCTUATION) for result in results}
    if not labels:
        return None
    return st.pills(
        "Method",
        labels,
        default=next(iter(labels)),
        required=True,
        format_func=labels.__getitem__,
        wrap=True,
        label_visibility="collapsed",
        key=f"{key}-method",
        persist_state="session",
    )


def _show(comparison: Comparison, name: str, work: Callable[[], str], priority: Priority, key: str) -> None:
    subject = (weakref.ref(comparison), name)
    if markup := cached(comparison, (key, name), lambda: waiting.compute(key, subject, work, priority)):
        show_explained(markup, f"{key}-view")
