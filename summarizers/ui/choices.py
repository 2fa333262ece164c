"""The controls for task, methods and length."""

import re
from collections.abc import Sequence

import streamlit as st

from summarizers.engine.settings import Settings
from summarizers.errors import InputError
from summarizers.methods import registry
from summarizers.methods.generation.strategies import STRATEGIES
from summarizers.methods.method import Method
from summarizers.methods.registry import METHODS
from summarizers.methods.summary import TASKS, Task
from summarizers.ui import escaped_text

TASK_HELP = """- **Summary**: a shorter text.
- **Title**: one line that names a paper or report.
- **Question**: what a patient's message or consultation asks, in one line. It is not answered."""


def choose_settings(key: str) -> Settings:
    row = st.container(horizontal=True)
    st.session_state.setdefault(f"{key}-task", TASKS[0])
    task = row.segmented_control(
        "Task", TASKS, required=True, format_func=str.capitalize, help=TASK_HELP, key=f"{key}-task"
    )
    task = task or TASKS[0]
    words = row.number_input(
        "Length in words",
        min_value=5,
        value=None,
        step=10,
        placeholder="Auto" if task == "summary" else "One line",
        disabled=task != "summary",
        key=f"{key}-words",
    )
    try:
        usual = registry.default_line_up(task)
    except InputError as error:  # the server's models file
        escaped_text.message(str(error))
        st.stop()
    main = [*usual, *(name for name in registry.offered(task) if METHODS[name].custom and name not in usual)]
    rest = [name for name in registry.offered(task) if name not in main]
    names = _pills("Methods", main, usual, f"{key}-methods-{task}")
    with st.expander("More methods"):
        names += _pills("Other models and baselines", rest, [], f"{key}-more-methods-{task}")
    with st.expander("For researchers"):
        strategies = _choose_strategies([METHODS[name] for name in names], task, key)
        repair = st.toggle("Replace sentences that fail the fact check", True, key=f"{key}-repair")
    names = names if task == "question" else [name for name in METHODS if name in names]
    if len(strategies) > 1:
        names = [variant for name in names for variant in _variants(METHODS[name], task, strategies)]
    strategy = strategies[0] if len(strategies) == 1 and strategies != ["select"] else None  # ticked from the start
    return Settings(names, words if task == "summary" else None, task, strategy, repair)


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
