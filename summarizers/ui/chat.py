"""The controls for chat models' prompts, and the page's word on where text goes."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

import streamlit as st

from summarizers.errors import InputError
from summarizers.export.wording import listed
from summarizers.methods import registry
from summarizers.methods.chat import prompts
from summarizers.methods.chat.method import ChatMethod
from summarizers.methods.method import Method
from summarizers.methods.summary import TASKS, Task
from summarizers.ui import escaped_text

OWN = "own"
HELP = "`{text}` stands for the text and `{words}` for the length. If either is missing, it is added at the end."


def destinations(methods: Iterable[Method] | None = None) -> list[str]:
    """Where these methods send text; by default, any that a visitor could choose."""
    if methods is None:
        methods = []
        with suppress(InputError):  # a bad models file, which `choose_settings` shows
            methods = [registry.METHODS[name] for task in TASKS for name in registry.offered(task)]
    chats = (method for method in methods if isinstance(method, ChatMethod))
    return list(dict.fromkeys(place for method in chats if (place := method.backend.destination)))


def warn_of_sending(methods: Sequence[Method]) -> None:
    for place in destinations(methods):
        titles = [method.title for method in methods if destinations([method]) == [place]]
        escaped_text.message(
            f"With {listed(titles)}, your text leaves this computer. It is sent to {place}.", "warning"
        )


def choose_prompts(methods: Sequence[Method], task: Task, key: str) -> tuple[dict[str, str], bool]:
    """The prompts that each get a column, or none if every model keeps its own; and whether replies are repaired."""
    if not (chats := [method for method in methods if isinstance(method, ChatMethod)]):
        return {}, False
    texts = {name: prompts.text_of(name, task) for name in prompts.names_for(task)}
    set_up = {prompts.as_name(m.name): m.prompt for m in chats if m.prompt and m.prompt not in texts.values()}
    texts = set_up | texts | {OWN: ""}
    has_own = any(method.prompt for method in chats)
    with st.expander("Prompts for chat models"):
        ticked = st.pills(
            "A column for each. With none, each model keeps its usual prompt",
            list(texts),
            default=[] if has_own else [task],
            selection_mode="multi",
            wrap=True,
            format_func=_label,
            key=f"{key}-prompts-{task}",
            persist_state="session",
        )
        chosen = dict(_edited(name, texts[name], f"{key}-prompt-{task}-{name}") for name in texts if name in ticked)
        repair = st.toggle(
            "Replace their doubtful sentences too",
            help="Otherwise a chat model's words are shown as written, and flagged.",
            key=f"{key}-repair-chat",
            persist_state="session",
        )
    return ({} if chosen == {task: texts[task]} and not has_own else chosen), repair


def _edited(name: str, text: str, key: str) -> tuple[str, str]:
    """An edited prompt gets another name, so that its column does not pass for the original's."""
    typed = st.text_area(_label(name), text, "content", help=HELP, key=key, persist_state="session")
    if not text or typed.strip() == text:
        return name, typed
    st.button("Restore it", on_click=st.session_state.update, args=[{key: text}], key=f"{key}-restore")
    return f"{name[:33]}-edited", typed


def _label(name: str) -> str:
    """A label is Markdown, and a prompt from the models file has its entry's name."""
    return "Your own" if name == OWN else name.capitalize() if name in prompts.shipped() else f"`{name}`"
