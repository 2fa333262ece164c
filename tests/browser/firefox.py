"""Drives the system's Firefox over WebDriver BiDi. Playwright can drive only a build of its own."""

import json
import re
import subprocess
import time
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect

from tests.programs import program

PATIENCE = 60  # seconds


class Firefox:
    def __init__(self, connection):
        self._connection, self._ids = connection, count(1)
        self._ask("session.new", capabilities={})
        self._tab = self._ask("browsingContext.getTree")["contexts"][0]["context"]

    def _ask(self, method, **params):
        self._connection.send(json.dumps({"id": (number := next(self._ids)), "method": method, "params": params}))
        while (reply := json.loads(self._connection.recv(PATIENCE))).get("id") != number:
            pass
        assert reply["type"] == "success", reply
        return reply["result"]

    def open(self, url, width, height):
        self._ask("browsingContext.setViewport", context=self._tab, viewport={"width": width, "height": height})
        self._ask("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def evaluate(self, expression):
        """Its value as BiDi describes it; an empty one if it throws."""
        reply = self._ask("script.evaluate", expression=expression, target={"context": self._tab}, awaitPromise=True)
        return reply.get("result", {})

    def wait_for(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not self.evaluate(f"Boolean({condition})").get("value"):
            assert time.monotonic() < deadline, condition
            time.sleep(0.05)

    def click(self, element):
        self.wait_for(element)
        self.evaluate(f"{element}.scrollIntoView({{block: 'center'}})")
        place = {"type": "element", "element": {"sharedId": self.evaluate(element)["sharedId"]}}
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._perform("pointer", [{"type": "pointerMove", "x": 0, "y": 0, "origin": place}, *press])

    def type(self, text):
        self._perform("key", [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")])

    def _perform(self, device, actions):
        source = {"type": device, "id": device, "actions": actions}
        self._ask("input.performActions", context=self._tab, actions=[source])


@contextmanager
def firefox(folder):
    # Without name look-ups, its background services reach nobody.
    (folder / "user.js").write_text('user_pref("network.dns.disabled", true);')
    command = [program("firefox", "firefox-esr"), "--headless", "--profile", folder, "--remote-debugging-port", "0"]
    with (log := folder / "firefox.log").open("w") as file:
        process = subprocess.Popen(command, stdout=file, stderr=file)
    try:
        while not (listening := re.search(r"(ws://\S+)\n", log.read_text())):
            assert process.poll() is None, log.read_text()
            time.sleep(0.05)
        with connect(f"{listening[1]}/session", proxy=None, max_size=None) as connection:
            yield Firefox(connection)
    finally:
        process.kill()
        process.wait()
