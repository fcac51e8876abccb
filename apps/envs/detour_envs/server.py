"""Starts `detour serve --environments`, and stops it."""

import os
import re
import secrets
import subprocess
import sys
import threading
from collections.abc import Iterable, Sequence
from typing import Self

from detour_client import Client

from detour_envs.find_detour import find_detour

READY = re.compile(r"^Serving environments at (\S+)")
# A trainer holds a whole batch open while it samples, so the server's own limits are too tight.
ROOMY = ["--max-sessions", "1000000", "--idle-seconds", "86400"]
STOP_SECONDS = 30
NOT_FOUND = (
    "The `detour` command was not found. Run `npm install git+URL` here, with the URL of "
    "Detour's repository, or set DETOUR_COMMAND to a checkout's scripts/detour."
)


class ServerError(Exception):
    """The server could not be started."""


class Server(Client):
    """
    A client with a server of its own, which ends with `close` or with this process.

    `suite` is a shipped suite or a file of tasks, and `world` is a world's YAML file.
    `flags` are more of those that `detour serve` takes, such as `["--judge", "NAME"]`.
    """

    def __init__(
        self,
        suite: str | os.PathLike[str] | None = None,
        *,
        world: str | os.PathLike[str] | None = None,
        flags: Sequence[str] = (),
    ) -> None:
        if suite is None and world is None:
            raise ServerError("Name a suite (arena-3, or a file of tasks) or a world to serve.")
        command = find_detour()
        if command is None:
            raise ServerError(NOT_FOUND)
        command += ["serve", "--environments", "--port", "0", "--until-stdin-ends", *ROOMY]
        for flag, path in (("--suite", suite), ("--world", world)):
            if path is not None:
                command += [flag, os.fspath(path)]
        token = secrets.token_urlsafe()
        self._process = _start([*command, *flags], token)
        try:
            super().__init__(self._await_url(), token)
        except BaseException:
            self.close()
            raise

    def _await_url(self) -> str:
        log = self._process.stdout or ()
        said: list[str] = []
        for line in log:
            if ready := READY.match(line):
                _pass_on(said)
                # A pipe that nobody reads would fill up, and the server would then stall.
                threading.Thread(target=_pass_on, args=[log], daemon=True).start()
                return ready[1]
            said.append(line)
        raise ServerError(f"The server did not start.\n{''.join(said).strip()}")

    def close(self) -> None:
        """Stops the server, with any programs of its world. Open episodes are dropped."""
        process = self._process
        if process.stdin:
            process.stdin.close()
        # A forked worker of the trainer may still hold the pipe open.
        process.terminate()
        try:
            process.wait(STOP_SECONDS)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _start(command: list[str], token: str) -> "subprocess.Popen[str]":
    try:
        return subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            env={**os.environ, "DETOUR_TOKEN": token},
            # Ctrl-C is for the trainer, which may need the server while it winds down.
            start_new_session=True,
        )
    except OSError as error:
        raise ServerError(
            f"{command[0]} cannot be run ({error.strerror}). Detour needs Node 20.19 or later, "
            "and DETOUR_COMMAND can name its command."
        ) from None


def _pass_on(lines: Iterable[str]) -> None:
    for line in lines:
        sys.stderr.write(line)
