"""HTTP on loopback by default, with a thread for each connection and one engine behind them."""

import hmac
import json
import os
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from jinja2 import TemplateError

from ..chat import Chat
from ..events import TrainerError, emit
from ..models import load_tokenizer
from ..protocol import Runtime
from .api import Api, Body, RequestError
from .engine import Engine

# Workers on other hosts need an address that they can reach.
HOST = os.environ.get("DETOUR_SERVER_HOST") or "127.0.0.1"
LOAD_PATH = "/v1/load_weights"
MAX_BODY_BYTES = 32_000_000


class Server(ThreadingHTTPServer):
    request_queue_size = 1024

    def __init__(self, port: int, api: Api, key: str | None) -> None:
        super().__init__((HOST, port), Handler)
        self.key = key
        self.routes = {
            ("GET", "/v1/models"): api.models,
            ("POST", "/v1/chat/completions"): api.complete,
        }
        # Loading reads a path of the caller's choice, so it is for callers that hold a key.
        if key:
            self.routes["POST", LOAD_PATH] = api.load_weights


class Handler(BaseHTTPRequestHandler):
    server: Server
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    wbufsize = -1

    def do_POST(self) -> None:
        try:
            status, reply = 200, self._answer()
        except RequestError as error:
            status, reply = error.status, {"error": {"message": str(error), "code": error.status}}
        data = json.dumps(reply).encode()
        self.send_response_only(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    def do_GET(self) -> None:
        self.do_POST()

    def _answer(self) -> Body:
        length = self.headers.get("Content-Length", "0")
        if not length.isdecimal() or int(length) > MAX_BODY_BYTES:
            self.close_connection = True
            raise RequestError(413, f"A request needs a length of up to {MAX_BODY_BYTES} bytes.")
        data = self.rfile.read(int(length))
        shown = self.headers.get("Authorization", "").encode()
        trusted = hmac.compare_digest(shown, f"Bearer {self.server.key}".encode())
        if self.path == LOAD_PATH and not trusted:
            raise RequestError(401, "The API key is wrong.")
        route = self.server.routes.get((self.command, self.path))
        if route is None:
            raise RequestError(404, f"There is no {self.command} {self.path}.")
        try:
            return route(json.loads(data or "{}"))
        except (AttributeError, LookupError, TemplateError, TypeError, ValueError) as error:
            raise RequestError(400, f"The request is malformed ({error!r}).") from error


def open_server(
    source: str, name: str, runtime: Runtime, slots: int, port: int
) -> tuple[Engine, int]:
    """Starts to accept requests, which are answered once the engine runs."""
    chat = Chat(load_tokenizer(source), runtime["thinking"])
    if not chat.readable:
        raise TrainerError(
            f"the built-in server reads tool calls in <tool_call> tags, and {source} has others."
        )
    engine = Engine(source, name, runtime, slots, chat.end)
    server = Server(port, Api(engine, chat), os.environ.get("DETOUR_SERVER_KEY"))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return engine, server.server_port


def serve(source: str, name: str, runtime: Runtime, slots: int, port: int) -> None:
    engine, port = open_server(source, name, runtime, slots, port)
    emit("listening", baseUrl=f"http://{HOST}:{port}/v1")
    engine.run()
