"""The files of a job folder. `packages/cascade/src/trainer/protocol.ts` writes them."""

import json
from pathlib import Path
from typing import Any, Literal, NotRequired, TypedDict

from .events import TrainerError

FORMAT = 1

Message = dict[str, Any]
Tool = dict[str, Any]


class Conversation(TypedDict):
    messages: list[Message]
    tools: list[Tool]


class Sample(TypedDict):
    """Token ids, with 1 in `mask` on those that the policy wrote. All lists have one length."""

    ids: list[int]
    mask: list[int]
    logprobs: NotRequired[list[float]]


class Rollout(TypedDict):
    advantage: float
    samples: list[Sample]


class Step(TypedDict):
    """One update, from the given rows of the batch."""

    learningRate: float
    rows: list[int]


class Batch(TypedDict):
    format: int
    conversations: NotRequired[list[Conversation]]
    rollouts: NotRequired[list[Rollout]]
    steps: list[Step]
    last: bool


class Scratch(TypedDict):
    """A Llama from random weights, whose tokens come from the conversations in `corpus`."""

    layers: int
    width: int
    heads: int
    corpus: str
    # Steps of practice in copying, before the first batch. The default is 0.
    copyDrill: NotRequired[int]


class Lora(TypedDict):
    rank: int
    alpha: float


class Objective(TypedDict):
    algorithm: Literal["gspo", "grpo", "reinforce++"]
    clipLow: float
    clipHigh: float
    kl: float
    # The most that a token's weight for the sampler's gap may be.
    maxCorrection: NotRequired[float]


class Runtime(TypedDict):
    """What the trainer and the server must agree on."""

    device: Literal["auto", "cpu", "cuda"]
    precision: Literal["auto", "fp32", "bf16"]
    maxLength: int
    thinking: bool
    # `tools`, `short` or a Jinja file, in place of the model's own chat template.
    template: NotRequired[str]
    # With "template", the template may rewrite earlier turns. The default is "kept".
    history: NotRequired[Literal["kept", "template"]]
    threads: NotRequired[int]


class Job(TypedDict):
    """`model` is a hub name or a path from the job folder. Without `objective` the job is SFT."""

    format: int
    model: str | Scratch
    lora: NotRequired[Lora]
    objective: NotRequired[Objective]
    # The default is "adamw". Muon needs whole matrices, which "fsdp" does not keep.
    optimizer: NotRequired[Literal["adamw", "muon"]]
    # Comparisons of a value with its limit that are added to each update. The default is 0.
    compareDrill: NotRequired[int]
    runtime: Runtime
    seed: int
    weightDecay: float
    maxGradNorm: float
    microBatchTokens: int
    gradientCheckpointing: bool
    # How several processes share the work. The default is "ddp".
    parallel: NotRequired[Literal["ddp", "fsdp"]]
    keepCheckpoints: int
    # Batches between checkpoints that hold the optimiser. The default is 1.
    optimizerEvery: NotRequired[int]


class Invitation(TypedDict):
    """What the other hosts of a job need to know. `sent` tells one start from the next."""

    format: int
    rendezvous: str
    hosts: int
    processes: int
    sent: int


def read_record(path: Path) -> Any:
    try:
        record = json.loads(path.read_text(encoding="utf-8"))
    except (OSError, ValueError) as error:
        raise TrainerError(f"{path}: cannot be read ({error}).") from error
    if not isinstance(record, dict) or record.get("format") != FORMAT:
        raise TrainerError(f"{path}: not in format {FORMAT}, which this trainer reads.")
    return record


def numbered(number: int) -> str:
    return f"{number:06d}"
