"""The line over the results: what they were made from, whether that has changed, and the way back to the input."""

import secrets
from typing import TYPE_CHECKING, NamedTuple

import streamlit as st

from summarizers.export.markup import asset
from summarizers.export.wording import counted, listed
from summarizers.text.samples import samples
from summarizers.ui.single.inputs import BLANK, Inputs, Order

if TYPE_CHECKING:
    from summarizers.engine.comparison import Comparison

_HTML = '<div><button></button><p role="status"><b></b><span></span></p></div>'
_STYLE, _SCRIPT = str(asset("ui/single/bar.css")), str(asset("ui/single/bar.js"))


class Compared(NamedTuple):
    """What a comparison was made from."""

    order: Order
    name: str
    about: str
    token: str

    @classmethod
    def of(cls, comparison: "Comparison", inputs: Inputs, order: Order) -> "Compared":
        name = samples()[inputs.sample].label if inputs.sample else inputs.record.id
        name = "Your text" if inputs.record is BLANK else f"{name} (edited)" if "text" in inputs.typed else name
        request = comparison.request
        made = f"{request.task}s" if request.one_line else f"summaries of about {counted(request.words, 'word')}"
        whose = "the reference that you typed" if "reference" in inputs.typed else "its own reference"
        scored = f"ROUGE against {whose}" if comparison.reference else "no reference, so no ROUGE"
        return cls(order, name, f"{made.capitalize()} · {scored}", secrets.token_hex(4))


def show(compared: Compared, now: Order) -> None:
    data = {
        "token": compared.token,
        "name": compared.name,
        "about": compared.about,
        "changed": listed(now.changes_since(compared.order)),
        "entered": str(hash(tuple(now.boxes.values()))),
    }
    st.components.v2.component("bar", html=_HTML, css=_STYLE, js=_SCRIPT)(data=data, key="single-bar")
