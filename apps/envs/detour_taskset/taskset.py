"""The tasks of a suite, each of which starts an episode and is scored by its grade."""

import asyncio
import copy
from collections.abc import Iterator
from pathlib import Path
from typing import Self

import verifiers.v1 as vf
from detour_client import Client, Episode, Grade
from detour_envs import Server
from pydantic import ConfigDict, Field


class DetourConfig(vf.TasksetConfig):
    suite: str | None = None
    """arena-3, arena-2, arena, or a JSONL file of tasks."""
    world: Path | None = None
    """A YAML file with your own tools and cases."""
    flags: list[str] = Field(default_factory=list)
    """More flags for `detour serve --environments`."""
    static: bool = False
    """Plays each task in a world that does not change."""
    max_turns: int | None = Field(None, ge=1, le=1000)
    """The limit that the agent is told of. The default is 50."""

    def start_server(self) -> Server:
        return Server(self.suite, world=self.world, flags=self.flags)


class DetourData(vf.TaskData):
    id: str
    static: bool = False
    max_turns: int | None = None


class DetourState(vf.State):
    model_config = ConfigDict(arbitrary_types_allowed=True)

    episode: Episode | None = Field(None, exclude=True)


class DetourTask(vf.Task[DetourData, DetourState]):
    client: Client | None = None

    def on(self, client: Client | None) -> Self:
        """Tasks are sent between processes, and each process has its own server."""
        task = copy.copy(self)
        task.client = client
        return task

    async def setup(self, trace: vf.Trace, runtime: vf.Runtime) -> None:
        if self.client is None:
            raise ValueError("These tasks need their own env for its server. Leave out --env.id.")
        data = self.data
        trace.state.episode = await asyncio.to_thread(
            self.client.reset, data.id, static=data.static, max_turns=data.max_turns
        )

    async def finalize(self, trace: vf.Trace, runtime: vf.Runtime) -> None:
        # A slow sampler is not the policy's fault, so a timeout is left without a grade.
        if trace.is_timeout:
            return
        # Only a limit of verifiers' own stops an episode that has no grade yet.
        reason = "turn_limit" if trace.stop_condition == "max_turns" else "token_limit"
        trace.info["grade"] = await asyncio.to_thread(trace.state.episode.end, reason)

    @vf.reward
    async def detour(self, trace: vf.Trace) -> float:
        """Raising makes the trace an error, which a trainer leaves out of its group."""
        grade: Grade | None = trace.info.get("grade")
        if grade is None:
            raise ValueError(f"The episode has no grade ({trace.stop_condition}).")
        if grade["reward"] is None:
            raise ValueError(f"The environment failed: {grade['error']}")
        trace.record_metric("passed", float(grade["outcome"] == "pass"))
        return grade["reward"]


class DetourTaskset(vf.Taskset[DetourTask, DetourConfig]):
    def load(self) -> Iterator[DetourTask]:
        settings = {"static": self.config.static, "max_turns": self.config.max_turns}
        with self.config.start_server() as server:
            for task in server.tasks():
                with server.reset(task, **settings) as episode:
                    system, request = (message["content"] for message in episode.messages)
                data = DetourData(id=task, system_prompt=system, prompt=request, **settings)
                yield DetourTask(data, self.config.task)
