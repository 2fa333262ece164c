"""Frees what visitors have left behind. Streamlit does so too late for sessions, and too early for downloads."""

import asyncio
import gc
from collections.abc import Callable
from typing import Any

from streamlit import runtime

from summarizers.models.memory import Heap

SWEEP_SECONDS = 10


async def keep_house() -> None:
    server: Any = runtime.get_instance()
    heap = Heap()
    # After every run of anyone's page, Streamlit drops downloads that are made but not yet fetched.
    drop_downloads: Callable[[], None] = server.media_file_mgr.remove_orphaned_files
    server.media_file_mgr.remove_orphaned_files = lambda: None
    while True:
        await asyncio.sleep(SWEEP_SECONDS)
        any_ended = _end_visits(server._session_mgr._session_storage._cache)
        drop_downloads()
        if any_ended:
            gc.collect()
        heap.trim()


def _end_visits(left: Any) -> bool:
    """Of visitors who have left. Streamlit would keep an expired session until the next visitor leaves."""
    for visit in left.values():
        if "comparison" in (state := visit.session.session_state) and state["job"].done:
            state["comparison"].slim()
    expired = left.expire()
    for _, visit in expired:
        visit.session.shutdown()
        # Streamlit's main loop holds on to the last session that it served.
        visit.session.session_state.clear()
        visit.session._fragment_storage.clear()
        visit.session._client_state.Clear()
    return bool(expired)
