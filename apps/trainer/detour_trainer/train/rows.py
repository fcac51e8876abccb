"""From the examples of one step to weighted rows, and from those to micro-batches."""

from dataclasses import dataclass

import torch
from torch import Tensor

from ..events import TrainerError
from ..protocol import Rollout, Sample

# A micro-batch takes no row shorter than this share of its longest, which bounds the padding.
MIN_FILL = 0.7


@dataclass
class Row:
    sample: Sample
    advantage: float
    # What each of its trained tokens counts for. Over a whole step these add up to 1.
    weight: float


def weighted_rows(rollouts: list[Rollout], per_episode: bool, max_length: int) -> list[Row]:
    """With `per_episode` every episode counts the same, and without it every token does."""
    for rollout in rollouts:
        for sample in rollout["samples"]:
            check(sample, max_length)
    counts = [sum(sum(sample["mask"]) for sample in rollout["samples"]) for rollout in rollouts]
    if 0 in counts or not counts:
        raise TrainerError("a step holds an example with no assistant token to train on.")
    return [
        Row(sample, rollout["advantage"], 1 / (count * len(counts) if per_episode else sum(counts)))
        for rollout, count in zip(rollouts, counts, strict=True)
        for sample in rollout["samples"]
    ]


def check(sample: Sample, max_length: int) -> None:
    length = len(sample["ids"])
    if length > max_length:
        raise TrainerError(
            f"an example has {length} tokens, and the limit is {max_length}. None is ever cut "
            "short: raise policy.maxLength, or use a model with a longer context."
        )
    if {len(sample["mask"]), len(sample.get("logprobs", sample["ids"]))} != {length}:
        raise TrainerError("a sample's ids, mask and logprobs differ in length.")
    if sample["mask"][0]:
        raise TrainerError("a sample's first token is in its mask, and nothing predicts it.")


def split_by_length(rows: list[Row], max_tokens: int) -> list[list[Row]]:
    """Rows of like length, up to `max_tokens` with their padding. A longer row goes alone."""
    groups: list[list[Row]] = []
    for row in sorted(rows, key=lambda row: -len(row.sample["ids"])):
        width = len(groups[-1][0].sample["ids"]) if groups else 0
        fits = groups and (len(groups[-1]) + 1) * width <= max_tokens
        if fits and len(row.sample["ids"]) >= MIN_FILL * width:
            groups[-1].append(row)
        else:
            groups.append([row])
    return groups


class MicroBatch:
    """Rows padded on the right, where a causal model needs no attention mask."""

    def __init__(self, rows: list[Row], device: torch.device) -> None:
        width = max(len(row.sample["ids"]) for row in rows)

        def padded(lists: list[list[int]] | list[list[float]]) -> Tensor:
            filled = [[*values, *[0] * (width - len(values))] for values in lists]
            return torch.tensor(filled, device=device)

        ids = padded([row.sample["ids"] for row in rows])
        logprobs = padded([row.sample.get("logprobs", []) for row in rows]).float()
        self.inputs = ids[:, :-1]
        # The positions whose next token is trained on. The rest hold one value for each of them.
        self.positions = padded([row.sample["mask"] for row in rows])[:, 1:].bool()
        self.targets = ids[:, 1:][self.positions]
        self.sampled = logprobs[:, 1:][self.positions]
        self.rows = self.positions.nonzero()[:, 0]
        self.advantages = torch.tensor([row.advantage for row in rows], device=device)[self.rows]
        self.weights = torch.tensor([row.weight for row in rows], device=device)[self.rows]
