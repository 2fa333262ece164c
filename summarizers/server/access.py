"""Who is let in. An organiser's link is exchanged for a cookie, so that no key stays in the address bar."""

import hmac
import math
import time

import streamlit as st
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from summarizers.study import keys

raters_only = False  # whether a visitor without a link is shown nothing
_salt = keys.new_key()
_tickets: dict[str, tuple[str, float]] = {}  # the pass that each gives, and until when


def _valid_pass() -> str:
    """It lasts until the key is renewed or the server stops, and tells nothing of the key."""
    return hmac.new(_salt.encode(), keys.organiser_key().encode(), "sha256").hexdigest()


def new_ticket(seconds: float = math.inf) -> str:
    """A stand-in for the organiser's key that works once. So it does no harm in a history or a log."""
    _tickets[ticket := keys.new_key()] = _valid_pass(), time.monotonic() + seconds
    return ticket


def pass_for(key: str) -> str | None:
    given, until = _tickets.pop(key, (None, 0))
    if time.monotonic() < until:
        return given if admits(given) else None
    return _valid_pass() if keys.is_organiser(key) else None


def admits(shown: str | None) -> bool:
    try:
        return shown is not None and keys.matches(shown, _valid_pass())
    except OSError:
        return False


def visitors_pass() -> str | None:
    return st.context.cookies.to_dict().get(_cookie())


def base_path() -> str:
    return f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")


def _cookie() -> str:
    """Browsers share cookies among a host's ports."""
    return f"second-opinion-organiser-{st.get_option('server.port')}"


class SignIn:
    """Middleware that answers any link with an organiser's key, right or wrong, by the same address without it."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        has_key = scope["type"] == "http" and keys.ORGANISER in Request(scope).query_params
        await (_signed_in(Request(scope)) if has_key else self._app)(scope, receive, send)


def _signed_in(request: Request) -> Response:
    rest = request.url.remove_query_params(keys.ORGANISER).query
    response = RedirectResponse(f"{base_path()}/?{rest}".rstrip("?"), 303, {"Cache-Control": "no-store"})
    if given := pass_for(request.query_params[keys.ORGANISER]):
        secure = "https" in (request.url.scheme, request.headers.get("X-Forwarded-Proto"))
        response.set_cookie(_cookie(), given, secure=secure, httponly=True, samesite="strict")
    return response
