"""The loopback server that stands in for every outside service."""

import os
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        answers = self.server.answers.get(urlsplit(self.path)._replace(query="").geturl(), [404])
        answer = answers.pop(0) if answers[1:] else answers[0]
        if callable(answer):
            answer(self)
        elif answer == "silence":
            self.server.ended.wait(5)
        elif answer == "cut":
            self.reply(200, b"half", {"Content-Length": "8"})
        else:
            self.reply(*((200, answer) if isinstance(answer, bytes) else (answer, b"")))

    do_POST = do_GET

    def reply(self, status, body, headers=None):
        self.send_response(status)
        for name, value in ({"Content-Length": len(body)} | (headers or {})).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextmanager
def serving(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.setattr("corpusdx_ingest._files.retries._BACKOFF", lambda _: 0)
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.answers, server.requests, server.ended = {}, [], threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.ended.set()
            server.shutdown()
