"""The controls for task, methods and length."""

import streamlit as st

from summarizers import catalog
from summarizers.settings import STRATEGIES, TASKS, Settings

STRATEGY_LABELS = {"select": "Select sentences, then summarize", "every-part": "Summarize every part (slower)"}


def choose_settings(key: str) -> Settings:
    row = st.container(horizontal=True)
    task = row.segmented_control(
        "Task", TASKS, default=TASKS[0], required=True, format_func=str.capitalize, key=f"{key}-task"
    )
    words = row.number_input(
        "Length in words",
        min_value=5,
        value=None,
        step=10,
        placeholder="Auto" if task == "summary" else "One line",
        disabled=task != "summary",
        key=f"{key}-words",
    )
    methods = st.pills(
        "Methods",
        catalog.offered(task),
        default=catalog.default_line_up(task),
        selection_mode="multi",
        wrap=True,
        format_func=lambda name: catalog.METHODS[name].title,
        help="\n".join(f"- **{method.title}**: {method.blurb}" for method in catalog.METHODS.values()),
        key=f"{key}-methods-{task}",
    )
    with st.expander("For researchers"):
        strategy = st.radio(
            "BART on long texts", STRATEGIES, format_func=STRATEGY_LABELS.__getitem__, key=f"{key}-strategy"
        )
        repair = st.toggle("Replace sentences that fail the fact check", True, key=f"{key}-repair")
    in_order = [name for name in catalog.METHODS if name in methods]
    return Settings(in_order, words if task == "summary" else None, task, strategy, repair)
