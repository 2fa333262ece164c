"""Every patch of Streamlit, and every use of its internals. `apply` runs once, before the first request."""

import logging
import secrets
import sys
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from starlette.formparsers import MultiPartParser
from streamlit import net_util, runtime
from streamlit.runtime import memory_media_file_storage
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.media_file_manager import MediaFileManager
from streamlit.runtime.memory_session_storage import MemorySessionStorage
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.websocket_session_manager import WebsocketSessionManager

from summarizers.engine.jobs import Visitor
from summarizers.errors import UserError, describe

_remove_orphaned_files = MediaFileManager.remove_orphaned_files


def apply() -> None:
    # A request with a foreign Origin makes Streamlit ask an outside service for this machine's address.
    patch(net_util, "get_external_ip", lambda: None)
    patch(net_util, "get_internal_ip", lambda: None)
    # Starlette writes uploads over 1 MB to a temporary file. Streamlit's own limit still caps their size.
    patch(MultiPartParser, "spool_max_size", sys.maxsize)
    # A download's address would be a hash of three samples of it, which two visitors' large files can share.
    patch(memory_media_file_storage, "_calculate_file_id", lambda *_, **__: secrets.token_hex(28))
    # After every run of anyone's page, Streamlit drops downloads that are made but not yet fetched.
    patch(MediaFileManager, "remove_orphaned_files", lambda _: None)
    require(runtime.Runtime, "_session_mgr", "is_active_session", "media_file_mgr")
    require(WebsocketSessionManager, "_session_storage")
    require(MemorySessionStorage, "_cache")
    require(AppSession, "session_state", "shutdown", "_fragment_storage", "_client_state")
    logging.setLogRecordFactory(partial(_without_traceback, logging.getLogRecordFactory()))


def patch(owner: object, name: str, value: object) -> None:
    require(owner, name)
    setattr(owner, name, value)


def require(owner: Any, *names: str) -> None:
    """A patch that missed its target would leave a leak open in silence. What `__init__` sets counts as there."""
    set_up = vars(owner)["__init__"].__code__.co_names if isinstance(owner, type) else ()
    if missing := [name for name in names if not hasattr(owner, name) and name not in set_up]:
        raise UserError(f"{owner.__name__} has no {missing[0]}. Install the versions in requirements.txt.")


def _without_traceback(make: Callable[..., logging.LogRecord], *fields: object, **named: object) -> logging.LogRecord:
    """An exception's message may quote the user's text."""
    record = make(*fields, **named)
    if record.exc_info and record.exc_info[1]:
        record.msg, record.args, record.exc_info = describe(record.exc_info[1]), (), None
    return record


def current_visitor() -> Visitor:
    context = get_script_run_ctx()
    assert context
    # The connection counts and not the polling, which a browser slows down in a background tab.
    return Visitor(context.session_id, partial(runtime.get_instance().is_active_session, context.session_id))


def drop_downloads() -> None:
    _remove_orphaned_files(runtime.get_instance().media_file_mgr)


def states_left_behind() -> Iterator[Any]:
    return (visit.session.session_state for visit in _disconnected().values())


def end_expired_sessions() -> bool:
    """Whether there were any. Streamlit would keep an expired session until the next visitor leaves."""
    expired = _disconnected().expire()
    for _, visit in expired:
        visit.session.shutdown()
        # Streamlit's main loop holds on to the last session that it served.
        visit.session.session_state.clear()
        visit.session._fragment_storage.clear()
        visit.session._client_state.Clear()
    return bool(expired)


def _disconnected() -> Any:
    server: Any = runtime.get_instance()
    return server._session_mgr._session_storage._cache
