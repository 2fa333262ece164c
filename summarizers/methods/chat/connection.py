"""Requests to one server and to no other, which end at once when the work is stopped."""

import json
import re
import time
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import wait
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any, TypeVar

import anyio
import httpx2
from anyio.from_thread import BlockingPortal, start_blocking_portal

from summarizers import progress
from summarizers.errors import ModelError
from summarizers.methods.chat.address import place_of

Value = TypeVar("Value")
CONNECT_SECONDS, LOOK_SECONDS = 10, 0.1
BUSY, PAUSES, LONGEST_PAUSE = (429, 503), (0.5, 1.5), 20  # seconds before each new try
MOST_BYTES = 16_000_000
_tls = cache(httpx2.create_ssl_context)  # making one takes longer than all the rest of a call
_CAUSES = {
    401: "wants a valid key; name its variable in api_key_env",
    403: "refused the request or its key",
    404: "has no such model, or no chat at this address",
    **dict.fromkeys(BUSY, "is busy"),
    **dict.fromkeys(range(300, 400), "redirects elsewhere, and text is never sent on; give the final address"),
}


class Refusal(ModelError):
    """`body` is the server's own account. It may quote the text or the key, so it is not for showing."""

    def __init__(self, message: str, status: int, body: str) -> None:
        super().__init__(message)
        self.status, self.body = status, body


class Connection:
    def __init__(self, url: str, key: str, timeout: float, portal: BlockingPortal, client: httpx2.AsyncClient) -> None:
        self.url, self._key, self._timeout, self._portal, self._client = url, key, timeout, portal, client
        self._heard = 0.0

    def failure(self, cause: str) -> ModelError:
        return ModelError(f"The server at {place_of(self.url)} {cause}.")

    def page(self, url: str, body: Any = None) -> dict[str, Any]:
        found: list[Any] = []
        self._wait(lambda: self._exchange(url, body, found.append))
        return found[0] if found else {}

    def optional(self, url: str, body: Any = None) -> dict[str, Any]:
        """A page that only some servers have. One that is busy may have it, and its answer may forbid the call."""
        try:
            return self.page(url, body)
        except Refusal as refusal:
            if refusal.status in BUSY:
                raise
            return {}

    def stream(self, url: str, body: Any, take: Callable[[dict[str, Any]], bool]) -> None:
        """Gives `take` each event, or a whole answer as one. It says whether there was news in it."""
        self._wait(lambda: self._exchange(url, body, take))

    def _wait(self, work: Callable[[], Awaitable[None]]) -> None:
        """Cancelling closes the socket, which is what makes a server stop writing."""
        self._heard, future = time.monotonic(), self._portal.start_task_soon(work)
        try:
            while not wait([future], LOOK_SECONDS).done:
                progress.check()
                if time.monotonic() - self._heard > self._timeout:
                    raise self.failure(
                        f"sent nothing for {self._timeout:g} seconds; timeout in the models file sets that"
                    )
            future.result()
        except (httpx2.ConnectError, httpx2.ConnectTimeout) as error:
            untrusted = "SSL" in str(error) or "certificate" in str(error)
            cause = "made no trusted TLS connection" if untrusted else "does not answer; check that it is running"
            raise self.failure(cause) from None
        except httpx2.HTTPError:
            raise self.failure("broke off its answer") from None
        finally:
            future.cancel()

    async def _exchange(self, url: str, body: Any, take: Callable[[dict[str, Any]], object]) -> None:
        for pause in (*PAUSES, None):
            async with self._client.stream("GET" if body is None else "POST", url, json=body) as response:
                if response.status_code not in BUSY or pause is None:
                    return await self._read(response, body, take)
                asked = response.headers.get("retry-after", "")
            self._heard += (pause := min(int(asked), LONGEST_PAUSE) if asked.isdecimal() else pause)
            await anyio.sleep(pause)
        return None

    async def _read(self, response: httpx2.Response, sent: Any, take: Callable[[dict[str, Any]], object]) -> None:
        if response.is_success and response.headers.get("content-type", "").startswith("text/event-stream"):
            async for event in httpx2.EventSource(response):
                if event.data == "[DONE]":
                    take({"done": True})
                    return
                if event.data and take(self._parsed(event.data, 200, sent)):
                    self._heard = time.monotonic()
            return
        content = bytearray()
        async for chunk in response.aiter_bytes():
            content += chunk
            if len(content) > MOST_BYTES:
                raise self.failure("sent more than any answer holds")
        take(self._parsed(content.decode(errors="replace"), response.status_code, sent) | {"done": True})

    def _parsed(self, text: str, status: int, sent: Any) -> dict[str, Any]:
        data = None
        with suppress(ValueError, RecursionError):
            data = json.loads(text)
        if status < 300 and isinstance(data, dict) and not data.get("error"):
            return data
        error = data.get("error") or data if isinstance(data, dict) else None
        said = error.get("message") if isinstance(error, dict) else error
        if status < 300:
            cause = "failed while it answered" if error else "does not speak the OpenAI chat protocol at this address"
        else:
            cause = f"{_CAUSES.get(status, 'failed' if status >= 500 else 'refused the request')} (HTTP {status})"
        if isinstance(said, str) and status not in (401, 403) and (words := self._showable(said, sent)):
            cause += f". It says: {words}"
        raise Refusal(str(self.failure(cause)), status, text)

    def _showable(self, said: str, sent: Any) -> str:
        """Errors reach logs. So a server's words are dropped if they share a stretch with the text or the key."""
        said = " ".join(said.split())[:200].rstrip(".")
        text = " ".join(word for message in (sent or {}).get("messages", ()) for word in message["content"].split())
        plain = re.sub(r"\\[nrt]", " ", said)
        for secret, width in ((text, 12), (self._key, min(len(self._key), 4))):
            if secret and any(plain[n : n + width] in secret for n in range(max(len(plain) - width, 0) + 1)):
                return ""
        return said


@contextmanager
def connected(url: str, key: str, timeout: float) -> Iterator[Connection]:
    """Without `trust_env`, proxy variables and .netrc are not read. A redirect is never followed."""
    client = httpx2.AsyncClient(
        trust_env=False,
        follow_redirects=False,
        verify=_tls(),
        headers={"Authorization": f"Bearer {key}"} if key else {},
        timeout=httpx2.Timeout(None, connect=CONNECT_SECONDS),
    )
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(client):
        yield Connection(url, key, timeout, portal, client)
