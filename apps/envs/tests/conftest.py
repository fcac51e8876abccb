"""What `detour eval` makes of some episodes, and the package as pip installs it."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest
from detour_envs import Server
from programs import ROOT, detour, read_lines


@pytest.fixture(scope="session")
def suite(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """One set in each of two domains, whose tools differ."""
    path = tmp_path_factory.mktemp("suite") / "tasks.jsonl"
    domains = ["--domain", "travel-micro-2,clinic"]
    detour("tasks", "generate", "--sets", "--count", "2", "--seed", "1", *domains, "--out", path)
    return path


@pytest.fixture(scope="session")
def evaluated(suite: Path) -> list[dict[str, Any]]:
    """Episodes of a careful agent in one domain, and of one that never looks in the other."""
    episodes = []
    for agent, domain in ("replanner", "clinic"), ("trusting", "travel-micro-2"):
        out = suite.with_name(agent)
        chosen = ["--agent", agent, "--domain", domain]
        detour("eval", "--suite", suite, *chosen, "--runs", "1", "--out", out)
        episodes += read_lines(out / "episodes.jsonl")
    episodes.sort(key=lambda episode: episode["taskId"])
    assert {episode["outcome"] for episode in episodes} == {"pass", "fail"}
    assert {episode["stopReason"] for episode in episodes} == {"answered", "infeasible"}
    return episodes


@pytest.fixture(scope="session")
def server(suite: Path) -> Iterator[Server]:
    with Server(suite) as started:
        yield started


@pytest.fixture
def world(tmp_path: Path) -> Path:
    """A world whose program can be told to fail, and which leaves its process id in a file."""
    settings = {
        "name": "lamp",
        "python": {"object": "lamp:Lamp", "command": sys.executable},
        "state": {"lamp": {"tool": "look"}},
        "reads": ["look"],
        "cases": [{"id": "light", "query": "Switch the lamp on.", "expect": ["state.lamp.on"]}],
    }
    (tmp_path / "lamp.py").write_text(Path(__file__).with_name("lamp.py").read_text())
    (tmp_path / "world.yaml").write_text(json.dumps(settings))
    return tmp_path / "world.yaml"


@pytest.fixture(scope="session")
def installed(tmp_path_factory: pytest.TempPathFactory) -> Path:
    target = tmp_path_factory.mktemp("site")
    pip = [sys.executable, "-m", "pip", "install", "--quiet"]
    subprocess.run([*pip, "--target", target, ROOT / "apps/envs"], check=True)
    return target


@pytest.fixture
def user_env(installed: Path) -> dict[str, str]:
    """With no DETOUR_COMMAND, so the package has to find the checkout that it came from."""
    env = {name: value for name, value in os.environ.items() if name != "DETOUR_COMMAND"}
    return {**env, "PYTHONPATH": str(installed)}
