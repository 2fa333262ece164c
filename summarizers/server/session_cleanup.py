"""Frees what visitors have left behind. Streamlit does so too late for sessions, and too early for downloads."""

import asyncio
import gc

from summarizers.models.memory import Heap
from summarizers.server import patches

SWEEP_SECONDS = 10


async def sweep() -> None:
    heap = Heap()
    while True:
        await asyncio.sleep(SWEEP_SECONDS)
        for state in patches.states_left_behind():
            if "comparison" in state and state["job"].done:
                state["comparison"].slim()
        any_ended = patches.end_expired_sessions()
        patches.drop_downloads()
        if any_ended:
            gc.collect()
        heap.trim()
