"""Serves a cloud on loopback, as slowly as a distant one would answer, and counts the requests."""

import contextlib
import json
import os
import re
import sys
import threading
import time
from collections.abc import Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from openstack_lab.layout import HOST, SERVICES

from .cloud import JSON, Cloud
from .listing import Refusal
from .sample import Reply, Request

LATENCY_SECONDS = 0.05
SECONDS_PER_LISTED_OBJECT = 0.001
LONGEST_TARGET = 8192
"""The limit of Apache, nginx and eventlet as they come."""


class StandIn(ThreadingHTTPServer):
    """Each service is under a path of its name."""

    request_queue_size = 256

    def __init__(self, cloud: Cloud) -> None:
        super().__init__((HOST, 0), Handler)
        self.cloud, self.lock = cloud, threading.Lock()
        self.count = self.fixed_replies = 0
        self.gaps: list[str] = []
        self.fixed: dict[str, str] = {}
        """Bodies to answer with, by path."""
        lab = cloud.sample.project.lab
        self.places = {lab.url(name): f"http://{HOST}:{self.server_port}/{name}" for name in SERVICES}
        self.lab_urls = re.compile("|".join(map(re.escape, self.places)))
        self.is_traced = bool(os.environ.get("BENCH_TRACE"))

    def relocate(self, text: str) -> str:
        return self.lab_urls.sub(lambda found: self.places[found[0]], text)

    def requests(self) -> int:
        return self.count

    def answer(self, request: Request) -> tuple[Reply, int]:
        with self.lock:
            self.count += 1
            try:
                if len(request.target) > LONGEST_TARGET:
                    raise Refusal(414, "Request-URI Too Long")
                if fixed := self.fixed.get(request.target.partition("?")[0]):
                    self.fixed_replies += 1
                    return Reply(200, JSON, fixed), 0
                return self.cloud.answer(request)
            except Refusal as refusal:
                return Reply(refusal.status, JSON, json.dumps({"message": str(refusal)})), 0
            except Exception as gap:  # a client might work round it, so it is raised again at the end
                self.gaps.append(f"{request.method} {request.target[:200]}: {gap!r}")
                return Reply(400, JSON, json.dumps({"message": repr(gap)})), 0


class Handler(BaseHTTPRequestHandler):
    server: StandIn
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def answer(self) -> None:
        arrived = time.monotonic()
        service, _, rest = self.path[1:].partition("/")
        headers = {name.lower(): value for name, value in self.headers.items()}
        request = Request(
            self.command, service, f"/{rest}", headers, self.rfile.read(int(headers.get("content-length", 0)))
        )
        reply, listed = self.server.answer(request)
        body = self.server.relocate(reply.body).encode()
        if self.server.is_traced:
            sys.stderr.write(f"{arrived:.3f} {self.command} {self.path[:200]} {reply.status} {listed}\n")
        time.sleep(max(0, arrived + LATENCY_SECONDS + listed * SECONDS_PER_LISTED_OBJECT - time.monotonic()))
        self.send_response_only(reply.status)
        for name, value in (reply.headers | {"Date": self.date_time_string(), "Content-Length": len(body)}).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    do_GET = do_POST = do_PUT = do_DELETE = answer

    def handle(self) -> None:
        with contextlib.suppress(ConnectionError):  # a provider may end while a page is on its way
            super().handle()


@contextlib.contextmanager
def serving(cloud: Cloud) -> Iterator[StandIn]:
    with StandIn(cloud) as server:
        threading.Thread(target=server.serve_forever, args=[0.2], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
            if server.gaps:
                raise RuntimeError(f"the stand-in cannot answer {server.gaps[0]}")
