"""A model, its optimiser, and one update at a time, on one process or on several."""

import time
from contextlib import nullcontext
from dataclasses import replace
from typing import Any

import torch
from accelerate import Accelerator
from torch import Tensor

from ..events import TrainerError
from ..models import context_length, logits_at
from ..protocol import Job, Rollout
from .losses import policy_losses
from .rows import MicroBatch, Row, split_by_length, weighted_rows
from .sharding import shard, whole

MEASURES = ("loss", "entropy", "kl", "clipShare", "samplerGap")
SFT_MEASURES = MEASURES[:2]


class Learner:
    def __init__(self, job: Job, model: Any, reference: Any, accelerator: Accelerator) -> None:
        self.job = job
        self.accelerator = accelerator
        self.sharded = job.get("parallel") == "fsdp" and accelerator.num_processes > 1
        self.model = self._place(model).train()
        self.reference = reference and self._place(reference).eval()
        # Dropout would set the trainer's probabilities apart from the sampler's.
        if "objective" in job:
            for module in model.modules():
                if isinstance(module, torch.nn.Dropout):
                    module.p = 0.0
        if job["gradientCheckpointing"]:
            model.gradient_checkpointing_enable({"use_reentrant": False})
        self.trained = [parameter for parameter in model.parameters() if parameter.requires_grad]
        matrices = [parameter for parameter in self.trained if parameter.ndim > 1]
        others = [parameter for parameter in self.trained if parameter.ndim <= 1]
        groups: list[dict[str, Any]] = [
            {"params": matrices, "weight_decay": job["weightDecay"]},
            {"params": others, "weight_decay": 0.0},
        ]
        self.optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.95), fused=True)
        self.parallel = model if self.sharded else accelerator.prepare_model(model)

    def step(self, rollouts: list[Rollout], learning_rate: float) -> dict[str, float]:
        began = time.perf_counter()
        measures = self.accumulate(rollouts)
        norm = float(whole(torch.nn.utils.clip_grad_norm_(self.trained, self.job["maxGradNorm"])))
        if not norm < float("inf"):
            raise TrainerError("the gradient is not finite. Lower the learning rate.")
        for group in self.optimizer.param_groups:
            group["lr"] = learning_rate
        self.optimizer.step()
        self.optimizer.zero_grad()
        tokens = sum(len(sample["ids"]) for rollout in rollouts for sample in rollout["samples"])
        return {
            **measures,
            "gradNorm": norm,
            "learningRate": learning_rate,
            "tokens": tokens,
            "tokensPerSecond": tokens / (time.perf_counter() - began),
        }

    def accumulate(self, rollouts: list[Rollout]) -> dict[str, float]:
        """Leaves the gradient of the whole step's loss on the parameters."""
        objective = self.job.get("objective")
        per_episode = objective is not None and objective["algorithm"] != "reinforce++"
        rows = weighted_rows(rollouts, per_episode, context_length(self.model, self.job["runtime"]))
        groups = self._own_share(rows)
        totals = torch.zeros(len(MEASURES), device=self.accelerator.device)
        for group in groups:
            batch = MicroBatch(group, self.accelerator.device)
            # Under FSDP, gradients that waited for the last micro-batch would be kept whole.
            syncs = self.sharded or group is groups[-1]
            with nullcontext() if syncs else self.accelerator.no_sync(self.parallel):
                sums = self._measure(batch) @ batch.weights
                # The processes' gradients are averaged, and the weights already add up to 1.
                (sums[0] * self.accelerator.num_processes).backward()
            totals[: len(sums)] += sums.detach()
        values = self.accelerator.reduce(totals, "sum").tolist()
        return dict(zip(MEASURES if objective else SFT_MEASURES, values, strict=False))

    def close(self) -> None:
        # If the wrapper outlives the process group, Gloo's destructor can deadlock on the GIL.
        self.parallel = None
        self.accelerator.free_memory()
        self.accelerator.wait_for_everyone()
        self.accelerator.end_training()

    def _place(self, model: Any) -> Any:
        return shard(model, self.accelerator) if self.sharded else model.to(self.accelerator.device)

    def _own_share(self, rows: list[Row]) -> list[list[Row]]:
        rows = sorted(rows, key=lambda row: len(row.sample["ids"]))
        count, tokens = self.accelerator.num_processes, self.job["microBatchTokens"]
        shares = [split_by_length(rows[rank::count], tokens) for rank in range(count)]
        own = shares[self.accelerator.process_index]
        # A process with nothing to do must still join the others: in every pass, under FSDP.
        passes = max(map(len, shares)) if self.sharded else 1
        return own + [[replace(rows[0], weight=0.0)] for _ in range(passes - len(own))]

    def _measure(self, batch: MicroBatch) -> Tensor:
        """One row for each of `MEASURES`, and one column for each trained token."""
        with self.accelerator.autocast() if self.sharded else nullcontext():
            distribution = self._distribution(self.parallel, self.model, batch)
        logprobs = distribution.gather(1, batch.targets[:, None])[:, 0]
        with torch.no_grad():
            entropy = -(distribution.exp() * distribution).sum(1)
        if "objective" not in self.job:
            return torch.stack([-logprobs, entropy])
        losses = policy_losses(
            self.job["objective"],
            logprobs,
            batch.sampled,
            self._reference_logprobs(batch),
            batch.advantages,
            batch.rows,
        )
        gap = (logprobs.detach() - batch.sampled).abs()
        return torch.stack([losses.loss, entropy, losses.kl, losses.clipped.float(), gap])

    def _reference_logprobs(self, batch: MicroBatch) -> Tensor | None:
        if self.reference is None:
            return None
        with torch.no_grad(), self.accelerator.autocast():
            distribution = self._distribution(self.reference, self.reference, batch)
        return distribution.gather(1, batch.targets[:, None])[:, 0]

    @staticmethod
    def _distribution(caller: Any, model: Any, batch: MicroBatch) -> Tensor:
        head = model.get_output_embeddings()
        logits = logits_at(caller, head, batch.positions, input_ids=batch.inputs, use_cache=False)
        return logits.log_softmax(1)
