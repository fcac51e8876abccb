"""Passes a run's figures, one JSON object a line on stdin, to Accelerate's trackers."""

import json
import sys
from pathlib import Path

from accelerate import Accelerator

from .events import TrainerError, emit

# W&B and MLflow take their project, address and key from their own variables.
PROJECT = "detour"


def track(folder: Path, names: list[str]) -> None:
    accelerator = Accelerator(cpu=True, log_with=[*names], project_dir=str(folder / "tensorboard"))
    # Accelerate leaves out a tracker that is not installed, and says nothing.
    if missing := set(names) - {str(found) for found in accelerator.log_with}:
        name = min(missing)
        raise TrainerError(f"trainer.{name} needs: {sys.executable} -m pip install {name}.")
    accelerator.init_trackers(
        PROJECT,
        init_kwargs={
            "wandb": {"name": folder.name, "dir": str(folder)},
            "mlflow": {"run_name": folder.name},
        },
    )
    emit("ready", batch=0)
    for line in sys.stdin:
        point = json.loads(line)
        accelerator.log(point["figures"], step=point["step"])
    accelerator.end_training()
