"""Plays the script through Inspect AI, with its display, scoring and sample logs off.

Usage: python inspect_peer.py SCRIPT BASE_URL EPISODES CONCURRENCY
"""

import json
import resource
import sys
import tempfile
from collections.abc import Iterator
from contextvars import ContextVar
from pathlib import Path
from typing import Any

import inspect_ai
from inspect_ai.dataset import Sample
from inspect_ai.model import ChatMessageSystem, ChatMessageUser, get_model
from inspect_ai.solver import Generate, Solver, TaskState, solver, use_tools
from inspect_ai.tool import ToolDef, ToolParams

script_file, base_url, episodes, concurrency = sys.argv[1:]
script = json.loads(Path(script_file).read_text())
pending: ContextVar[Iterator[str]] = ContextVar("pending")


def tool_of(spec: dict[str, Any]) -> ToolDef:
    async def execute(**kwargs: Any) -> str:
        return next(pending.get())

    parameters = ToolParams.model_validate(spec["parameters"])
    # Inspect refuses a parameter that has no description.
    for name, parameter in parameters.properties.items():
        parameter.description = parameter.description or name
    return ToolDef(execute, spec["name"], spec["description"], parameters)


@solver
def play() -> Solver:
    async def solve(state: TaskState, generate: Generate) -> TaskState:
        pending.set(iter(script["results"]))
        return await generate(state)

    return solve


def sample() -> Sample:
    system, query = script["system"], script["query"]
    return Sample([ChatMessageSystem(content=system), ChatMessageUser(content=query)])


with tempfile.TemporaryDirectory() as logs:
    inspect_ai.eval(
        inspect_ai.Task(
            dataset=[sample() for _ in range(int(episodes))],
            solver=[use_tools([tool_of(tool["function"]) for tool in script["tools"]]), play()],
        ),
        model=get_model("openai-api/server/m", base_url=base_url, api_key="none"),
        max_connections=int(concurrency),
        display="none",
        score=False,
        log_dir=logs,
        log_samples=False,
        log_realtime=False,
        log_model_api=False,
        ctl_server=False,
    )

usage = resource.getrusage(resource.RUSAGE_SELF)
with open(3, "w") as report:
    json.dump({"cpuSeconds": usage.ru_utime + usage.ru_stime}, report)
