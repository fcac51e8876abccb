"""
Checkpoints. One rename commits a batch's weights. Every few batches the optimiser and the random
state go with them, and a job resumes by training again from there.
"""

import json
import os
import shutil
import uuid
from pathlib import Path
from typing import Any

import torch
from accelerate import Accelerator
from accelerate.utils import gather_object

from ..events import TrainerError
from ..protocol import FORMAT, numbered
from .learner import Learner
from .sharding import gathered, sliced_like

STATE = "trainer-state.pt"


def committed(folder: Path) -> list[Path]:
    """A job's checkpoints, oldest first. Each is named after the last batch that it holds."""
    return sorted(path for path in folder.glob("checkpoints/*") if path.name.isdigit())


def resumable(folder: Path) -> Path | None:
    """The last checkpoint that holds the optimiser."""
    return next((path for path in reversed(committed(folder)) if (path / STATE).exists()), None)


def take_over(folder: Path, accelerator: Accelerator) -> Path:
    """
    Gives this trainer a folder for its drafts, and takes away that of any earlier one. A trainer
    that was given up for dead may still be running, and without its folder it cannot commit.
    """
    own = folder / f"drafts-{uuid.uuid4().hex}"
    if accelerator.is_main_process:
        for earlier in list(folder.glob("drafts-*")):
            shutil.rmtree(earlier.rename(f"{own}-old"), ignore_errors=True)
        own.mkdir()
    accelerator.wait_for_everyone()
    return own


def commit(
    drafts: Path, number: int, learner: Learner, tokenizer: Any, steps: list[dict[str, float]]
) -> None:
    weights = weights_of(learner)
    state = state_of(learner) if number % learner.job.get("optimizerEvery", 1) == 0 else None
    if not learner.accelerator.is_main_process:
        return
    folder, draft, metrics = drafts.parent, drafts / "checkpoint", drafts / "metrics.json"
    try:
        metrics.write_text(json.dumps({"format": FORMAT, "steps": steps}))
        learner.model.save_pretrained(draft, state_dict=weights)
        tokenizer.save_pretrained(draft)
        if state is not None:
            # Through a Python file, so that a full disk is reported as one.
            with (draft / STATE).open("wb") as file:
                torch.save(state, file)
        for path in [metrics, *draft.iterdir()]:
            with path.open("rb+") as written:
                os.fsync(written.fileno())
        for name in ("metrics", "checkpoints"):
            (folder / name).mkdir(exist_ok=True)
        # A batch that is trained again writes its metrics again, so these can go first.
        metrics.rename(folder / "metrics" / f"{numbered(number)}.json")
        draft.rename(folder / "checkpoints" / numbered(number))
    except FileNotFoundError as error:
        raise TrainerError(f"another trainer has taken over {folder}.") from error

    # Checkpoint 0 is a new model's random weights, which the run reports on.
    trained = [path for path in committed(folder) if int(path.name) > 0]
    for path in trained[: -learner.job["keepCheckpoints"]]:
        if path != resumable(folder):
            shutil.rmtree(path)


def weights_of(learner: Learner) -> dict[str, torch.Tensor] | None:
    """Shards are joined, so that any number of processes can resume from any checkpoint."""
    if not learner.sharded:
        return None
    model = learner.model
    # Frozen weights are left out, and so is the second name of a tied one.
    names = {name for name, it in model.named_parameters() if it.requires_grad}
    names |= {name for name, _ in model.named_buffers()}
    kept = {name: it for name, it in model.state_dict().items() if name in names}
    return gathered(kept, learner.accelerator)


def state_of(learner: Learner) -> dict[str, Any]:
    accelerator = learner.accelerator
    states = {name: optimizer.state_dict() for name, optimizer in learner.optimizers.items()}
    on_gpu = accelerator.device.type == "cuda"
    own = {"cpu": torch.get_rng_state(), "gpu": torch.cuda.get_rng_state() if on_gpu else None}
    for optimizer in states.values() if learner.sharded else []:
        optimizer["state"] = {
            index: gathered(moments, accelerator) for index, moments in optimizer["state"].items()
        }
    return {**states, "random": gather_object([own])}


def restore(checkpoint: Path, learner: Learner) -> None:
    state = torch.load(checkpoint / STATE, map_location="cpu", weights_only=True)
    for kind, optimizer in learner.optimizers.items():
        parameters = [one for group in optimizer.param_groups for one in group["params"]]
        for at, moments in state[kind]["state"].items():
            moments.update({name: sliced_like(parameters[at], it) for name, it in moments.items()})
        optimizer.load_state_dict(state[kind])
    own = state["random"][learner.accelerator.process_index % len(state["random"])]
    torch.set_rng_state(own["cpu"])
    if own["gpu"] is not None and learner.accelerator.device.type == "cuda":
        torch.cuda.set_rng_state(own["gpu"])
