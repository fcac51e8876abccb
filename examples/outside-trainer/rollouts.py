"""
The rollout half of a GRPO trainer: groups of episodes, each with its reward and its advantage.

    detour serve --environments --suite train.jsonl --port 8932
    PYTHONPATH=apps/trainer python examples/outside-trainer/rollouts.py \\
        http://127.0.0.1:8932/v1 http://127.0.0.1:8000/v1 my-model > groups.jsonl
"""

import json
import os
import statistics
import sys
from concurrent.futures import ThreadPoolExecutor
from typing import Any
from urllib.request import Request, urlopen

from detour_client import Client, Episode

GROUP_SIZE = 4
environments_url, model_url, model = sys.argv[1:]
detour = Client(environments_url, os.environ.get("DETOUR_TOKEN"))


def sample(episode: Episode) -> Any:
    """Your trainer's own sampler goes here, and keeps the token ids that it sampled."""
    body = json.dumps({"model": model, "messages": episode.messages, "tools": episode.tools})
    headers = {"Content-Type": "application/json"}
    with urlopen(Request(f"{model_url}/chat/completions", body.encode(), headers)) as response:
        return json.load(response)["choices"][0]


def roll_out(task: str) -> dict[str, Any]:
    with detour.reset(task) as episode:
        while episode.grade is None:
            choice = sample(episode)
            episode.step(choice["message"], choice["finish_reason"])
        return {"task": task, "reward": episode.grade["reward"], "messages": episode.messages}


with ThreadPoolExecutor(64) as pool:
    groups = [[pool.submit(roll_out, task) for _ in range(GROUP_SIZE)] for task in detour.tasks()]
    for group in groups:
        graded = [row for future in group if (row := future.result())["reward"] is not None]
        rewards = [row["reward"] for row in graded]
        spread = statistics.pstdev(rewards) if rewards else 0
        for row in graded:
            advantage = (row["reward"] - statistics.mean(rewards)) / spread if spread else 0
            print(json.dumps({**row, "advantage": advantage}))
