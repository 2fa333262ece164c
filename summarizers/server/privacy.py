"""Closes the leaks that no Streamlit setting reaches. Runs once, before the server takes its first request."""

import logging
import secrets
import sys

import streamlit as st
from starlette.formparsers import MultiPartParser
from streamlit import net_util
from streamlit.runtime import memory_media_file_storage

from summarizers.errors import describe


def enforce() -> None:
    # A request with a foreign Origin makes Streamlit ask an outside service for this machine's address.
    net_util.get_external_ip = net_util.get_internal_ip = lambda: None  # type: ignore[assignment]
    # Starlette writes uploads over 1 MB to a temporary file. Streamlit's own limit still caps their size.
    MultiPartParser.spool_max_size = sys.maxsize
    # A download's address would be a hash of three samples of it, which two visitors' large files can share.
    memory_media_file_storage._calculate_file_id = lambda *_, **__: secrets.token_hex(28)
    make_record = logging.getLogRecordFactory()

    def without_traceback(*fields: object, **named: object) -> logging.LogRecord:
        """An exception's message may quote the user's text."""
        record = make_record(*fields, **named)
        if record.exc_info and record.exc_info[1]:
            record.msg, record.args, record.exc_info = describe(record.exc_info[1]), (), None
        return record

    logging.setLogRecordFactory(without_traceback)


def hide_error(error: Exception) -> bool:
    st.error(f"The page could not be drawn ({type(error).__name__}). Your text has not left this computer.")
    return True
