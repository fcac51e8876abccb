"""Small conversations and jobs that the tests share."""

import json
import random
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file

from detour_trainer.protocol import Conversation, Job, Message, Runtime, numbered
from detour_trainer.train.checkpoints import committed

RUNTIME: Runtime = {"device": "cpu", "precision": "fp32", "maxLength": 600, "thinking": False}
FIELDS = {"to": {"type": "string"}, "seats": {"type": "integer"}}
TOOLS = [
    {
        "type": "function",
        "function": {
            "name": "find_seats",
            "description": "Find seats.",
            "parameters": {"type": "object", "properties": FIELDS},
        },
    }
]


def conversation(seed: int) -> Conversation:
    chance = random.Random(seed)
    city, seats = chance.choice(["Oslo", "Rome", "San Remo"]), chance.randint(1, 4)
    messages: list[Message] = [
        {"role": "system", "content": "Help."},
        {"role": "user", "content": f"I need {seats} seats to {city}."},
    ]
    for turn in range(chance.randint(1, 4)):
        function = {"name": "find_seats", "arguments": json.dumps({"to": city, "seats": seats})}
        call = {"id": f"call0000{turn}", "type": "function", "function": function}
        result = json.dumps({"result": {"flight": f"F{chance.randint(1, 9)}", "at": "14:30"}})
        messages.append({"role": "assistant", "content": None, "tool_calls": [call]})
        messages.append({"role": "tool", "tool_call_id": call["id"], "content": result})
    return {"messages": [*messages, {"role": "assistant", "content": "Done"}], "tools": TOOLS}


def job_of(model: Any, **changes: Any) -> Job:
    return {
        "format": 1,
        "model": str(model) if isinstance(model, Path) else model,
        "runtime": {**RUNTIME, "threads": 1},
        "seed": 1,
        "weightDecay": 0.01,
        "maxGradNorm": 1.0,
        "microBatchTokens": 150,
        "gradientCheckpointing": False,
        "keepCheckpoints": 2,
        **changes,
    }


def write_job(folder: Path, job: Job, batches: int, upto: int | None = None) -> Path:
    """An SFT job of two steps a batch, of whose batches only the first `upto` are there yet."""
    (folder / "batches").mkdir(parents=True, exist_ok=True)
    (folder / "job.json").write_text(json.dumps(job))
    for number in range(1, (upto or batches) + 1):
        batch = {
            "format": 1,
            "conversations": [conversation(8 * number + row) for row in range(8)],
            "steps": [{"learningRate": 0.01, "rows": rows} for rows in ([*range(7)], [7])],
            "last": number == batches,
        }
        (folder / "batches" / f"{numbered(number)}.json").write_text(json.dumps(batch))
    return folder


def last_weights(folder: Path) -> dict[str, torch.Tensor]:
    return load_file(next(committed(folder)[-1].glob("*.safetensors")))


def assert_close_weights(found: Path, expected: Path) -> None:
    """Most of a key's bias has no effect on attention, so Adam's steps on it follow rounding."""
    ours, theirs = (
        {name: it for name, it in last_weights(job).items() if not name.endswith("k_proj.bias")}
        for job in (found, expected)
    )
    torch.testing.assert_close(ours, theirs, atol=1e-4, rtol=0)
