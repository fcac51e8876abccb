"""Checkpoints. One rename commits the weights, the optimiser, the random state and the batch."""

import json
import os
import shutil
from pathlib import Path
from typing import Any

import torch
from accelerate.utils import gather_object

from ..protocol import FORMAT, numbered
from .learner import Learner

STATE = "trainer-state.pt"


def committed(folder: Path) -> list[Path]:
    """A job's checkpoints, oldest first. Each is named after the last batch that it holds."""
    return sorted(path for path in folder.glob("checkpoints/*") if path.name.isdigit())


def commit(
    folder: Path, number: int, learner: Learner, tokenizer: Any, steps: list[dict[str, float]]
) -> None:
    on_gpu = learner.accelerator.device.type == "cuda"
    own = {"cpu": torch.get_rng_state(), "gpu": torch.cuda.get_rng_state() if on_gpu else None}
    random_states = gather_object([own])
    if not learner.accelerator.is_main_process:
        return
    # A batch that is trained again writes its metrics again, so these can go first.
    metrics = folder / "metrics" / f"{numbered(number)}.json"
    metrics.parent.mkdir(exist_ok=True)
    metrics.write_text(json.dumps({"format": FORMAT, "steps": steps}))

    draft = folder / "checkpoints" / "draft"
    shutil.rmtree(draft, ignore_errors=True)
    learner.model.save_pretrained(draft)
    tokenizer.save_pretrained(draft)
    # Through a Python file, so that a full disk is reported as one.
    with (draft / STATE).open("wb") as file:
        torch.save({"optimizer": learner.optimizer.state_dict(), "random": random_states}, file)
    for path in [metrics, *draft.iterdir()]:
        with path.open("rb+") as written:
            os.fsync(written.fileno())
    draft.rename(draft.with_name(numbered(number)))

    # Checkpoint 0 is a new model's random weights, which the run reports on.
    trained = [path for path in committed(folder) if int(path.name) > 0]
    for path in trained[: -learner.job["keepCheckpoints"]]:
        shutil.rmtree(path)


def restore(checkpoint: Path, learner: Learner) -> None:
    state = torch.load(checkpoint / STATE, map_location="cpu", weights_only=True)
    learner.optimizer.load_state_dict(state["optimizer"])
    own = state["random"][learner.accelerator.process_index % len(state["random"])]
    torch.set_rng_state(own["cpu"])
    if own["gpu"] is not None and learner.accelerator.device.type == "cuda":
        torch.cuda.set_rng_state(own["gpu"])
