"""A chat server on loopback that misbehaves to order. What a working server does is tested on a real one."""

import json
import re
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def count_tokens(text):
    return len(re.findall(r"\w{1,5}|\S", text))


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append((self.path, dict(self.headers), None))
        page = self.server.pages.get(self.path)
        self.whole(self.server.missing if page is None else 200, page or {})

    def do_POST(self):
        self.body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append((self.path, dict(self.headers), self.body))
        if "messages" not in self.body:
            return self.whole(200, {})
        self.prompt = self.body["messages"][-1]["content"]
        with suppress(ConnectionError):
            self.server.answer(self)
        return None

    def whole(self, status, content, **headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        self.wfile.write((content if isinstance(content, str) else json.dumps(content)).encode())

    def events(self, *events):
        lines = (f"data: {event if isinstance(event, str) else json.dumps(event)}\n\n" for event in events)
        self.whole(200, "".join(lines), Content_Type="text/event-stream")

    def say(self, text, finish="stop", read=None, written=10, **more):
        usage = {"prompt_tokens": count_tokens(self.prompt) if read is None else read, "completion_tokens": written}
        pieces = ({"choices": [{"delta": {"content": text[n : n + 7]}}]} for n in range(0, len(text), 7))
        end = {"choices": [{"delta": more, "finish_reason": finish}]}
        self.events(*pieces, end, {"choices": [], "usage": usage}, "[DONE]")

    def hang(self):
        """Until the client closes the connection."""
        self.server.waiting.set()
        self.rfile.read(1)
        self.server.hung_up.set()

    def log_message(self, *_):
        pass


class StandIn(ThreadingHTTPServer):
    def __init__(self, port):
        super().__init__(("127.0.0.1", port), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.requests, self.pages, self.missing = [], {}, 404
        self.waiting, self.hung_up = threading.Event(), threading.Event()
        self.says("She takes levothyroxine 50 μg daily.")

    def says(self, *arguments, **options):
        self.answer = lambda handler: handler.say(*arguments, **options)

    @property
    def chats(self):
        return [body for _, _, body in self.requests if body and "messages" in body]

    @property
    def prompts(self):
        return [body["messages"][-1]["content"] for body in self.chats]


@contextmanager
def standing_in(port=0):
    with StandIn(port) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
