"""The controls for task, methods and length."""

import re
from collections.abc import Callable, Sequence

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from summarizers.engine.settings import Settings
from summarizers.errors import InputError
from summarizers.methods import registry
from summarizers.methods.chat.method import ChatMethod
from summarizers.methods.chat.prompts import checked
from summarizers.methods.generation.strategies import STRATEGIES
from summarizers.methods.method import Method
from summarizers.methods.registry import METHODS
from summarizers.methods.summary import TASKS, Task
from summarizers.ui import chat, escaped_text

TASK_HELP = """- **Summary**: a shorter text.
- **Title**: one line that names a paper or report.
- **Question**: what a patient's message or consultation asks, in one line. It is not answered."""
SHORTEST, STEP, FIRST_LENGTH = 5, 10, 100  # words


def choose_settings(key: str, usual_length: Callable[[], int | None] = lambda: None) -> Settings:
    """`usual_length` is what Auto comes to, if that is known."""
    row = st.container(horizontal=True)
    st.session_state.setdefault(f"{key}-task", TASKS[0])
    task = row.segmented_control(
        "Task", TASKS, required=True, format_func=str.capitalize, help=TASK_HELP, key=f"{key}-task"
    )
    task = task or TASKS[0]
    words = _choose_length(row.container(key=f"{key}-length", width=200), task, key, usual_length)
    with st.container():
        if words is not None and words < SHORTEST:
            escaped_text.message(f"The length must be {SHORTEST} words or more. Leave it empty for Auto.")
    try:
        usual = registry.default_line_up(task)
    except InputError as error:  # the server's models file
        escaped_text.message(str(error))
        st.stop()
    main = [*usual, *(name for name in registry.offered(task) if METHODS[name].custom and name not in usual)]
    rest = [name for name in registry.offered(task) if name not in main]
    names = _pills("Methods", main, usual, f"{key}-methods-{task}")
    chat_place = st.container()
    with st.expander("More methods"):
        names += _pills("Other models and baselines", rest, [], f"{key}-more-methods-{task}")
    with st.expander("For researchers"):
        strategies = _choose_strategies([METHODS[name] for name in names], task, key)
        repair = st.toggle("Replace sentences that fail the fact check", True, key=f"{key}-repair")
    with chat_place:
        prompts, repair_chat = chat.choose_prompts([METHODS[name] for name in names], task, key)
        try:
            checked(prompts, task)
        except InputError as error:
            escaped_text.message(f"{error} The chat models are left out until that is mended.")
            names, prompts = [name for name in names if not isinstance(METHODS[name], ChatMethod)], {}
    with st.container():
        chat.warn_of_sending([METHODS[name] for name in names])
    names = names if task == "question" else [name for name in METHODS if name in names]
    if len(strategies) > 1:
        names = [variant for name in names for variant in _variants(METHODS[name], task, strategies)]
    strategy = strategies[0] if len(strategies) == 1 and strategies != ["select"] else None  # ticked from the start
    return Settings(names, None if words is None else max(words, 1), task, strategy, repair, (), prompts, repair_chat)


def too_short(settings: Settings) -> bool:
    """Nothing may start then. `choose_settings` has said why."""
    return settings.words is not None and settings.words < SHORTEST


def _choose_length(place: DeltaGenerator, task: Task, key: str, usual: Callable[[], int | None]) -> int | None:
    """Streamlit's own buttons are dead while the box is empty, and its own minimum ignores a number in silence."""
    state, key, idle = st.session_state, f"{key}-words", task != "summary"

    def step(by: int) -> None:
        state[key] = max(SHORTEST, (state[key] or usual() or FIRST_LENGTH) + by)

    row = place.container(horizontal=True, vertical_alignment="bottom", gap="xxsmall", wrap=False)
    hint = "One line" if idle else "Auto"
    words = row.number_input("Length in words", value=None, step=STEP, placeholder=hint, disabled=idle, key=key)
    for label, by in (("−", -STEP), ("+", STEP)):
        row.button(label, on_click=step, args=[by], disabled=idle, key=f"{key}{by}")
    return None if idle else words


def _pills(label: str, names: list[str], ticked: list[str], key: str) -> list[str]:
    chosen = st.pills(
        label,
        names,
        default=ticked,
        selection_mode="multi",
        wrap=True,
        format_func=_title,
        help="\n".join(f"- **{_title(name)}**: {METHODS[name].blurb}" for name in names),
        key=key,
        persist_state="session",  # each task has its own, and only one task's are drawn
    )
    return [name for name in names if name in chosen]


def _title(name: str) -> str:
    """A label is Markdown. In a code span, the title of a user's model, which has no backtick, stays text."""
    method = METHODS[name]
    return f"`{method.title}`" if method.custom and re.search(r"[_.]|--|^\d+\)", method.title) else method.title


def _choose_strategies(methods: Sequence[Method], task: Task, key: str) -> list[str]:
    labels = {name: (strategy.label, strategy.blurb) for name, strategy in STRATEGIES.items()}
    if not any(method.custom and method.strategy_tasks for method in METHODS.values()):
        del labels["whole"]
    idle = not any(task in method.strategy_tasks for method in methods)
    chosen = st.pills(
        "Ways through a long text: a column for each",
        list(labels),
        default=["select"],
        selection_mode="multi",
        wrap=True,
        format_func=lambda strategy: labels[strategy][0],
        help="\n".join(f"- **{label}**: {meaning}" for label, meaning in labels.values()),
        disabled=idle,
        key=f"{key}-strategies",
    )
    return [strategy for strategy in labels if strategy in chosen and not idle]


def _variants(method: Method, task: Task, strategies: Sequence[str]) -> list[str]:
    return [method.using(strategy).name for strategy in strategies] if task in method.strategy_tasks else [method.name]
