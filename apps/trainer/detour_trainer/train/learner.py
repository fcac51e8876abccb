"""A model, its optimiser, and one update at a time, on one process or on several."""

import time
from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import replace
from typing import Any

import torch
from accelerate import Accelerator
from accelerate.utils import gather_object
from torch import Tensor

from ..events import TrainerError
from ..models import context_length, logits_at
from ..protocol import Job, Rollout
from .losses import policy_losses
from .muon import Muon
from .packed_attention import allow_packs
from .packs import Pack, share_out, split_into_packs
from .rows import Row, set_drifts, weighted_rows
from .sharding import shard, whole


class Learner:
    def __init__(self, job: Job, model: Any, reference: Any, accelerator: Accelerator) -> None:
        self.job = job
        self.accelerator = accelerator
        self.sharded = job.get("parallel") == "fsdp" and accelerator.num_processes > 1
        self.max_length = context_length(model, job["runtime"])
        self.packs = all(allow_packs(one, self.max_length) for one in (model, reference) if one)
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
        self.optimizers = self._optimizers()
        self.parallel = model if self.sharded else accelerator.prepare_model(model)

    def train(self, steps: list[tuple[list[Rollout], float]]) -> Iterator[dict[str, float]]:
        """Makes the updates of one batch, each from its rollouts and at its learning rate."""
        planned = [self.rows_of(rollouts) for rollouts, _ in steps]
        if "objective" in self.job:
            for rows in planned[1:]:
                for row, logprobs in zip(rows, self.score(rows), strict=True):
                    row.old = logprobs
        for rows, (_, learning_rate) in zip(planned, steps, strict=True):
            yield self._step(rows, learning_rate)

    def rows_of(self, rollouts: list[Rollout]) -> list[Row]:
        per_episode = self._algorithm() in ("gspo", "grpo")
        return weighted_rows(rollouts, per_episode, self.max_length)

    @torch.no_grad()
    def score(self, rows: list[Row]) -> list[list[float]]:
        """
        The log-probabilities of each row's trained tokens, on every process. The packs are those
        that train on these rows, so that both round alike.
        """
        places = {row: at for at, row in enumerate(rows)}
        own = []
        for group in self._own_share(rows):
            pack = Pack(group, self.accelerator.device)
            logprobs, _ = self._logprobs(self.model, self.model, pack)
            scored = zip(group, logprobs.split(pack.counts), strict=True)
            own += [(places[row], values.tolist()) for row, values in scored if row in places]
        return [values for _, values in sorted(gather_object(own))]

    def accumulate(self, rows: list[Row]) -> dict[str, float]:
        """Leaves the gradient of the whole step's loss on the parameters."""
        is_split = len({row.episode for row in rows}) < len(rows)
        if self._algorithm() == "gspo" and is_split and rows[0].old is not None:
            set_drifts(rows, self.score(rows))
        groups = self._own_share(rows)
        totals = []
        for group in groups:
            pack = Pack(group, self.accelerator.device)
            # Under FSDP, gradients that waited for the last micro-batch would be kept whole.
            syncs = self.sharded or group is groups[-1]
            with nullcontext() if syncs else self.accelerator.no_sync(self.parallel):
                measures = self._measure(pack)
                # The processes' gradients are averaged, and the weights already add up to 1.
                (measures["loss"] @ pack.weights * self.accelerator.num_processes).backward()
            totals.append(torch.stack([*measures.values()]).detach() @ pack.weights)
        values = self.accelerator.reduce(torch.stack(totals).sum(0), "sum").tolist()
        return dict(zip(measures, values, strict=True))

    def close(self) -> None:
        # If the wrapper outlives the process group, Gloo's destructor can deadlock on the GIL.
        self.parallel = None
        self.accelerator.free_memory()
        self.accelerator.wait_for_everyone()
        self.accelerator.end_training()

    def _step(self, rows: list[Row], learning_rate: float) -> dict[str, float]:
        began = time.perf_counter()
        measures = self.accumulate(rows)
        norm = float(whole(torch.nn.utils.clip_grad_norm_(self.trained, self.job["maxGradNorm"])))
        if not norm < float("inf"):
            raise TrainerError("the gradient is not finite. Lower the learning rate.")
        for optimizer in self.optimizers.values():
            for group in optimizer.param_groups:
                group["lr"] = learning_rate
            optimizer.step()
            optimizer.zero_grad()
        tokens = sum(len(row.sample["ids"]) for row in rows)
        return {
            **measures,
            "gradNorm": norm,
            "learningRate": learning_rate,
            "tokens": tokens,
            "tokensPerSecond": tokens / (time.perf_counter() - began),
        }

    def _optimizers(self) -> dict[str, torch.optim.Optimizer]:
        """By their names in a checkpoint. Muon is not for embeddings."""
        decay, embedding = self.job["weightDecay"], self.model.get_input_embeddings().weight
        matrices = [parameter for parameter in self.trained if parameter.ndim > 1]
        others = [parameter for parameter in self.trained if parameter.ndim <= 1]
        muon: dict[str, torch.optim.Optimizer] = {}
        if self.job.get("optimizer") == "muon":
            muon["muon"] = Muon([one for one in matrices if one is not embedding], decay)
            matrices = [embedding]
        groups: list[dict[str, Any]] = [
            {"params": matrices, "weight_decay": decay},
            {"params": others, "weight_decay": 0.0},
        ]
        return {"optimizer": torch.optim.AdamW(groups, betas=(0.9, 0.95), fused=True), **muon}

    def _algorithm(self) -> str | None:
        return self.job["objective"]["algorithm"] if "objective" in self.job else None

    def _place(self, model: Any) -> Any:
        return shard(model, self.accelerator) if self.sharded else model.to(self.accelerator.device)

    def _own_share(self, rows: list[Row]) -> list[list[Row]]:
        tokens = self.job["microBatchTokens"] if self.packs else 0
        shares = share_out(rows, self.accelerator.num_processes)
        packed = [split_into_packs(share, tokens) for share in shares]
        own = packed[self.accelerator.process_index]
        # A process with nothing to do must still join the others: in every pass, under FSDP.
        passes = max(map(len, packed)) if self.sharded else 1
        shortest = min(rows, key=lambda row: len(row.sample["ids"]))
        return own + [[replace(shortest, weight=0.0)] for _ in range(passes - len(own))]

    def _measure(self, pack: Pack) -> dict[str, Tensor]:
        """The loss and what is logged beside it, for each trained token."""
        logprobs, distribution = self._logprobs(self.parallel, self.model, pack)
        with torch.no_grad():
            entropy = -(distribution.exp() * distribution).sum(1)[pack.scored_at]
        if "objective" not in self.job:
            return {"loss": -logprobs, "entropy": entropy}
        reference = None
        if self.reference is not None:
            with torch.no_grad():
                reference, _ = self._logprobs(self.reference, self.reference, pack)
        losses = policy_losses(self.job["objective"], pack, logprobs, reference)
        return {**losses, "entropy": entropy}

    def _logprobs(self, caller: Any, model: Any, pack: Pack) -> tuple[Tensor, Tensor]:
        """Of the trained tokens, and of every token at the scored positions."""
        head = model.get_output_embeddings()
        layout = {"position_ids": pack.positions, "segments": pack.segments} if self.packs else {}
        with self.accelerator.autocast():
            logits = logits_at(
                caller, head, (0, pack.scored), input_ids=pack.inputs, use_cache=False, **layout
            )
        distribution = logits.log_softmax(1)
        chosen = pack.scored_at * distribution.shape[1] + pack.targets
        return distribution.flatten().gather(0, chosen), distribution
