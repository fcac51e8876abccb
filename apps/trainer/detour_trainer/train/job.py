"""A stage of training: reads numbered batches as they appear, and commits after each."""

import random
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import torch
from accelerate import Accelerator

from ..chat import Chat, chat_of
from ..events import emit
from ..models import adapter_base, configure, load_model, load_tokenizer
from ..protocol import Batch, Job, Lora, Rollout, numbered, read_record
from ..scratch import build_model
from .checkpoints import commit, committed, restore, resumable, take_over
from .compare_drill import comparisons
from .copy_drill import drill
from .learner import Learner

POLL_SECONDS = 0.01


def run_job(folder: Path) -> None:
    job: Job = read_record(folder / "job.json")
    device, dtype = configure(job["runtime"])
    precision = "bf16" if dtype == torch.bfloat16 else "no"
    accelerator = Accelerator(cpu=device.type == "cpu", mixed_precision=precision)
    drafts = take_over(folder, accelerator)
    number = max((int(path.name) for path in committed(folder)), default=0)
    last = number > 0 and await_batch(folder, number)["last"]
    saved = resumable(folder)
    learner, chat = start(job, folder, saved, accelerator, dtype)
    if saved is None and not isinstance(job["model"], str):
        commit(drafts, 0, learner, chat.tokenizer, [])
    if not last:
        # These are committed. They are trained again only to bring the optimiser up to date.
        for again in range(int(saved.name) if saved else 0, number):
            list(updates(learner, chat, await_batch(folder, again + 1)))

    def report(event: str, **fields: object) -> None:
        if accelerator.is_main_process:
            emit(event, **fields)

    report("ready", batch=number, parameters=learner.model.num_parameters())

    while not last:
        number += 1
        batch = await_batch(folder, number)
        steps = []
        for measures in updates(learner, chat, batch):
            steps.append(measures)
            report("step", batch=number, **measures)
        commit(drafts, number, learner, chat.tokenizer, steps)
        report("commit", batch=number)
        last = batch["last"]
    learner.close()


def updates(learner: Learner, chat: Chat, batch: Batch) -> Iterator[dict[str, float]]:
    rollouts = rollouts_of(batch, chat)
    steps = []
    for step in batch["steps"]:
        # The step alone decides its drill, so a job that resumes draws the same.
        chance = random.Random(f"{learner.job['seed']} {step['rows']} {step['learningRate']}")
        practice = comparisons(chat.template, learner.job.get("compareDrill", 0), chance)
        steps.append(([rollouts[row] for row in step["rows"]] + practice, step["learningRate"]))
    return learner.train(steps)


def start(
    job: Job, folder: Path, checkpoint: Path | None, accelerator: Accelerator, dtype: torch.dtype
) -> tuple[Learner, Chat]:
    torch.manual_seed(job["seed"])
    origin = job["model"]
    if isinstance(origin, str) and (folder / origin).exists():
        origin = str((folder / origin).resolve())
    source = str(checkpoint) if checkpoint else origin
    if isinstance(source, str):
        model, tokenizer = trainable(job, source, dtype), load_tokenizer(source)
    else:
        model, tokenizer = build_model(source, folder, job["runtime"]["maxLength"])
        drill(model.to(accelerator.device), source.get("copyDrill", 0))
    needs_reference = "objective" in job and job["objective"]["kl"] > 0
    reference = load_model(origin, dtype) if needs_reference and isinstance(origin, str) else None
    learner = Learner(job, model, reference, accelerator)
    if checkpoint:
        restore(checkpoint, learner)
    return learner, chat_of(tokenizer, job["runtime"])


def trainable(job: Job, source: str, dtype: torch.dtype) -> Any:
    """Trained weights stay in fp32, where small updates are not rounded away."""
    if adapter_base(source) is not None:
        return load_model(source, dtype)
    if "lora" not in job:
        return load_model(source, torch.float32)
    return with_lora(load_model(source, dtype), job["lora"])


def with_lora(model: Any, lora: Lora) -> Any:
    from peft import LoraConfig, get_peft_model

    config = LoraConfig(
        task_type="CAUSAL_LM", target_modules="all-linear", r=lora["rank"], lora_alpha=lora["alpha"]
    )
    return get_peft_model(model, config)


def await_batch(folder: Path, number: int) -> Batch:
    path = folder / "batches" / f"{numbered(number)}.json"
    while not path.exists():
        time.sleep(POLL_SECONDS)
    batch: Batch = read_record(path)
    return batch


def rollouts_of(batch: Batch, chat: Chat) -> list[Rollout]:
    if "rollouts" in batch:
        return batch["rollouts"]
    return [
        {"advantage": 1.0, "samples": chat.samples(conversation)}
        for conversation in batch["conversations"]
    ]
