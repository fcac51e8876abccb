"""Runs a Python program, and on request starts it again without importing its libraries again.

It takes what follows `python`: a script, or -m and a module. On descriptor 4 it is told `stop`,
answers once the program has ended, and is then told `go`. The program's own code is loaded anew
each time, in a fork, so nothing of one start is left for the next.
"""

import contextlib
import gc
import importlib
import os
import runpy
import signal
import sys
import sysconfig
import threading
from pathlib import Path

CONTROL = 4
LIBRARIES = tuple({sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")})


def new_libraries(known: int, program: str) -> list[str]:
    return [
        name
        for name, module in list(sys.modules.items())[known:]
        if str(getattr(module, "__dict__", {}).get("__file__")).startswith(LIBRARIES)
        and not name.endswith("__main__")
        and name != program
    ]


def run(words: list[str], report: int) -> None:
    is_module = words[0] == "-m"
    sys.argv = words[1:] if is_module else words
    known = len(sys.modules)

    def stop(*_: object) -> None:
        with os.fdopen(report, "w") as pipe:
            print(*new_libraries(known, words[1] if is_module else ""), file=pipe)
        os._exit(0)

    os.close(CONTROL)
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    signal.signal(signal.SIGUSR2, stop)
    if is_module:
        sys.path[0] = str(Path.cwd())
        runpy.run_module(words[1], run_name="__main__", alter_sys=True)
    else:
        sys.path[0] = str(Path(words[0]).resolve().parent)
        runpy.run_path(words[0], run_name="__main__")


def end_with_child(*_: object) -> None:
    pid, status = os.waitpid(-1, os.WNOHANG)
    if pid:
        os._exit(os.waitstatus_to_exitcode(status) % 256)


def main() -> None:
    while True:
        names, report = os.pipe()
        signal.signal(signal.SIGCHLD, end_with_child)
        child = os.fork()
        if child == 0:
            os.close(names)
            return run(sys.argv[1:], report)
        os.close(report)
        if not os.read(CONTROL, 16):
            return None
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        os.kill(child, signal.SIGUSR2)
        with os.fdopen(names) as pipe:
            wanted = pipe.readline().split()
        os.waitpid(child, 0)
        for name in wanted:
            # The program imports for itself whatever cannot be imported here.
            with contextlib.suppress(Exception), contextlib.redirect_stdout(sys.stderr):
                importlib.import_module(name)
        if threading.active_count() > 1:
            sys.exit("A library has started a thread, so the program cannot be forked.")
        # A collection in the fork would touch, and so copy, every page of the libraries.
        gc.freeze()
        os.write(CONTROL, b"stopped\n")
        os.read(CONTROL, 16)


if __name__ == "__main__":
    main()
