#!/usr/bin/env python3
"""
Answers like `vllm serve` where that cannot be had, and writes what it is sent to STAND_IN_LOG. A
completion of 7 tokens lasts until the file STAND_IN_LOG.go is there.
"""

import json
import os
import sys
import time
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from socketserver import ThreadingUnixStreamServer

LOG = Path(os.environ["STAND_IN_LOG"])


def note(path: str, body: object) -> None:
    with LOG.open("a") as log:
        log.write(json.dumps([path, body]) + "\n")


class Handler(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        self.send_response_only(200)
        self.end_headers()

    def do_POST(self) -> None:
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        note(self.path, body)
        while body.get("max_tokens") == 7 and not Path(f"{LOG}.go").exists():
            time.sleep(0.01)
        self.do_GET()
        ids, logprobs = [5, *body.get("stop_token_ids", [])[:1]], {"token_logprobs": [-0.5, -0.25]}
        choice = {"finish_reason": "stop", "token_ids": ids, "logprobs": logprobs}
        self.wfile.write(json.dumps({"choices": [choice]}).encode())


if "--run-out" in sys.argv:
    print("(EngineCore) torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2 GiB")
    sys.exit("RuntimeError: Engine core initialization failed.")
note("start", {"pid": os.getpid(), "flags": sys.argv[1:]})
ThreadingUnixStreamServer(sys.argv[sys.argv.index("--uds") + 1], Handler).serve_forever()
