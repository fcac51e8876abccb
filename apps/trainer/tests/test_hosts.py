"""Two hosts against one process. Each host is a network namespace, where those can be made."""

import json
import os
import socket
import subprocess
import sys
import warnings
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

import pytest
import torch
from samples import assert_close_weights, job_of, write_job

from detour_trainer.train.checkpoints import committed
from detour_trainer.train.job import run_job

ROOT = Path(__file__).parents[1]
UNSHARE = ["unshare", "--user", "--map-root-user", "--net"]
CABLE = ["ip", "link", "add", "name", "wire", "type", "veth", "peer", "name"]
# Says that its namespaces are made, and holds them until stdin closes.
HOLD = ["sh", "-c", "echo; cat"]
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}


def has_namespaces() -> bool:
    try:
        return subprocess.run([*UNSHARE, *CABLE, "other"], check=False).returncode == 0
    except FileNotFoundError:
        return False


@pytest.fixture
def network() -> Iterator[tuple[list[list[str]], str]]:
    """For each host, what goes before a command to run it there, and the first one's address."""
    if not has_namespaces():
        warnings.warn("No network namespaces here: both hosts are on loopback.", stacklevel=1)
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        yield [[], []], f"127.0.0.1:{port}"
        return
    with ExitStack() as stack:

        def host(*maker: str) -> tuple[list[str], str]:
            holder = stack.enter_context(subprocess.Popen([*maker, *HOLD], **PIPES))
            assert holder.stdout.readline()
            pid = str(holder.pid)
            return ["nsenter", "--target", pid, "--user", "--net", "--preserve-credentials"], pid

        first, _ = host(*UNSHARE)
        second, pid = host(*first, "unshare", "--net")
        subprocess.run([*first, *CABLE, "wire", "netns", pid], check=True)
        for number, inside in enumerate([first, second], 1):
            script = f"address add 192.0.2.{number}/24 dev wire\nlink set wire up\nlink set lo up\n"
            subprocess.run([*inside, "ip", "-batch", "-"], input=script, text=True, check=True)
        hosts = [[*inside, "env", "GLOO_SOCKET_IFNAME=wire"] for inside in (first, second)]
        yield hosts, "192.0.2.1:29500"


def test_two_hosts_make_the_same_updates_as_one(
    tiny: Path, tmp_path: Path, network: tuple[list[list[str]], str]
) -> None:
    (first, second), address = network
    one = write_job(tmp_path / "one", job_of(tiny), batches=2)
    run_job(one)
    run = tmp_path / "run"
    two = write_job(run / "round-1/seed-sft", job_of(tiny, parallel="fsdp"), batches=2)

    trainer = [sys.executable, "-m", "detour_trainer", "--child"]
    joining = [*second, *trainer, "join", run]
    leading = [*first, *trainer, "host", "--hosts=2", f"--rendezvous={address}", two]
    options = {**PIPES, "env": {**os.environ, "PYTHONPATH": str(ROOT)}}
    with subprocess.Popen(joining, **options) as other, subprocess.Popen(leading, **options) as own:
        try:
            assert own.wait(timeout=300) == 0
            (run / "summary.json").touch()
            assert other.wait(timeout=60) == 0
        finally:
            own.stdin.close()
            other.stdin.close()
        events = [json.loads(line) for line in own.stdout]

    assert events[-1] == {"event": "commit", "batch": 2}
    assert not (two / "hosts.json").exists()
    assert len(torch.load(committed(two)[-1] / "trainer-state.pt")["random"]) == 2
    assert_close_weights(two, one)
