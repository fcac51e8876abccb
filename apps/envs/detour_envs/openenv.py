"""Detour as an OpenEnv environment, and the `detour-openenv` command that serves it."""

import argparse
import functools
import itertools
from collections.abc import Awaitable, Callable
from typing import Any

import uvicorn
from detour_client import Client, Episode, Message, Tool
from openenv.core.env_server import Action, Environment, Observation, State, create_app
from openenv.core.env_server.types import EnvironmentMetadata

from detour_envs.server import Server, ServerError

__all__ = ["DetourAction", "DetourObservation", "detour_app"]

SPLIT = "train"


class DetourAction(Action):
    """The assistant's message in the form of OpenAI's chat API, with any `tool_calls`."""

    message: Message
    finish_reason: str | None = None


class DetourObservation(Observation):
    """The messages to add to the chat. A reset also gives the tools, and the end a grade."""

    messages: list[Message]
    tools: list[Tool] | None = None
    grade: dict[str, Any] | None = None


class DetourEnvironment(Environment):
    """One client's connection, which plays one episode at a time."""

    SUPPORTS_CONCURRENT_SESSIONS = True

    def __init__(self, client: Client, tasks: list[str], resets: "itertools.count[int]") -> None:
        super().__init__()
        self._client, self._tasks, self._resets = client, tasks, resets
        self._episode: Episode | None = None
        self._state = State()

    def reset(
        self,
        seed: int | None = None,
        episode_id: str | None = None,
        task: str | None = None,
        static: bool = False,
        max_turns: int | None = None,
        **unknown: object,
    ) -> DetourObservation:
        if unknown:
            known = "task, seed, static, max_turns and episode_id"
            raise ValueError(f"reset takes {known}, and no {', '.join(unknown)}.")
        self.close()
        if task is None:
            task = self._tasks[(next(self._resets) if seed is None else seed) % len(self._tasks)]
        self._episode = self._client.reset(task, static=static, max_turns=max_turns)
        self._state = State(episode_id=episode_id, task=task)
        return DetourObservation(messages=self._episode.messages, tools=self._episode.tools)

    def step(self, action: DetourAction, timeout_s: float | None = None) -> DetourObservation:
        episode = self._episode
        if episode is None or episode.grade is not None:
            raise ValueError("No episode is under way. Send reset first, on the same WebSocket.")
        messages = episode.step(action.message, action.finish_reason)
        self._state.step_count += 1
        grade = episode.grade
        # Other steps earn 0, so that None means an error and nothing else.
        reward = grade["reward"] if grade else 0.0
        return DetourObservation(messages=messages, grade=grade, done=bool(grade), reward=reward)

    @property
    def state(self) -> State:
        return self._state

    def close(self) -> None:
        episode, self._episode = self._episode, None
        if episode:
            episode.close()

    def get_metadata(self) -> EnvironmentMetadata:
        about = "Tasks for a tool-using agent, in a world that changes while it works."
        return EnvironmentMetadata(name="detour", description=about)

    def list_splits(self) -> list[str]:
        return [SPLIT]

    def list_tasks(self, split: str) -> list[dict[str, str]]:
        """Each is the keywords of a reset. The suite is one split, whatever name is asked for."""
        return self.get_task_range(split)

    def num_tasks(self, split: str) -> int:
        return len(self._tasks)

    def get_task(self, split: str, index: int) -> dict[str, str]:
        return {"task": self._tasks[index]}

    def get_task_range(
        self, split: str, start: int | None = None, stop: int | None = None
    ) -> list[dict[str, str]]:
        return [{"task": task} for task in self._tasks[start:stop]]


def detour_app(client: Client, max_sessions: int = 1024) -> Any:
    """OpenEnv's own ASGI application, over the tasks that `client` has."""
    factory = functools.partial(DetourEnvironment, client, client.tasks(), itertools.count())
    app = create_app(factory, DetourAction, DetourObservation, "detour", max_sessions)
    app.add_middleware(_without_web_pages)
    return app


def _without_web_pages(app: Callable[..., Awaitable[None]]) -> Callable[..., Awaitable[None]]:
    """Any page in the user's browser may open a WebSocket to loopback, and call a world's tools."""

    async def guarded(scope: dict[str, Any], receive: Any, send: Any) -> None:
        if scope["type"] == "websocket" and b"origin" in dict(scope["headers"]):
            await send({"type": "websocket.close"})
        else:
            await app(scope, receive, send)

    return guarded


def main() -> None:
    parser = argparse.ArgumentParser(
        "detour-openenv",
        description="Serves Detour's tasks over OpenEnv's protocol.",
        epilog="Other flags go to `detour serve --environments`.",
        allow_abbrev=False,
    )
    parser.add_argument("--suite", help="arena-3, arena-2, arena, or a JSONL file of tasks")
    parser.add_argument("--world", help="a YAML file with your own tools and cases")
    parser.add_argument("--host", default="127.0.0.1", help="OpenEnv asks for no token")
    parser.add_argument("--port", type=int, default=8000, help="0 picks a port")
    parser.add_argument("--max-sessions", type=int, default=1024, help="clients at once")
    given, flags = parser.parse_known_args()
    try:
        server = Server(given.suite, world=given.world, flags=flags)
    except ServerError as error:
        parser.exit(2, f"detour-openenv: {error}\n")
    with server:
        uvicorn.run(detour_app(server, given.max_sessions), host=given.host, port=given.port)
