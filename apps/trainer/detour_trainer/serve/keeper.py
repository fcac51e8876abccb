"""
Runs vLLM for as long as stdin is open, and then ends every process that vLLM started.

A process of its own, so that no GPU stays taken however the server that started it dies.
Usage: keeper FOLDER_TO_REMOVE COMMAND...
"""

import os
import re
import shutil
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from typing import IO

from ..events import emit

GRACE_SECONDS = 20
FAULT = re.compile(r"\b\w*(?:Error|error): .+")
NO_MEMORY = re.compile(r"out of memory|KV cache|(free|available) memory", re.IGNORECASE)


def copy_log(output: IO[str], faults: list[str]) -> None:
    for line in output:
        sys.stderr.write(line)
        faults += FAULT.findall(line)


def explain(faults: list[str], code: int) -> str:
    """The first fault is the cause. Those after it only say that the engine is gone."""
    memory = next(filter(NO_MEMORY.search, faults), None)
    if memory:
        return (
            f"vLLM ran out of memory ({memory[:300]}). Give it GPUs of its own in server.gpus, "
            "or lower policy.maxLength or server.slots."
        )
    return f"vLLM ended with code {code}" + (f" ({faults[0][:300]})." if faults else ".")


def keep(command: list[str]) -> None:
    child = subprocess.Popen(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
        start_new_session=True,
    )
    faults: list[str] = []
    copier = threading.Thread(target=copy_log, args=(child.stdout, faults), daemon=True)
    copier.start()
    released = threading.Event()

    def watch() -> None:
        while os.read(0, 4096):
            pass
        released.set()
        child.terminate()
        with suppress(subprocess.TimeoutExpired):
            child.wait(GRACE_SECONDS)
        child.kill()

    threading.Thread(target=watch, daemon=True).start()
    code = child.wait()
    with suppress(ProcessLookupError):
        os.killpg(child.pid, signal.SIGKILL)
    copier.join(GRACE_SECONDS)
    if not released.is_set():
        emit("error", message=explain(faults, code))


if __name__ == "__main__":
    try:
        keep(sys.argv[2:])
    finally:
        shutil.rmtree(sys.argv[1], ignore_errors=True)
