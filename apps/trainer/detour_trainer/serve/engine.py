"""Continuous batching: requests join and leave the running batch between forward passes."""

import queue
import random
from collections import deque
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any

import torch
from torch import Tensor

from ..events import TrainerError
from ..models import configure, context_length, is_cacheable, load_model, logits_at
from ..protocol import Runtime
from .slots import SlotCache, Slots

# A forward pass has a fixed cost, so newcomers wait for company, but for no more steps than this.
MAX_WAIT_STEPS = 8
PREFILL_TOKENS = 4096
# A pass splits where that saves this many tokens of padding, which cost about what a pass does.
MAX_PADDING = 128
# A pass reads each cache up to its longest. So many cached tokens cost about what a new one does.
CACHED_PER_TOKEN = 32


@dataclass(eq=False)
class Generation:
    prompt: list[int]
    max_tokens: int
    temperature: float
    chance: random.Random
    ids: list[int] = field(default_factory=list)
    # Before temperature, as vLLM gives them by default.
    logprobs: list[float] = field(default_factory=list)
    slot: int = 0
    held: int = 0
    reused: int = 0
    stopped: bool = False
    # Resolves to the name of the weights that wrote it.
    done: Future[str] = field(default_factory=Future)

    @property
    def unseen(self) -> list[int]:
        return self.ids[-1:] or self.prompt[self.held :]


@dataclass
class Swap:
    name: str
    source: str
    done: Future[str] = field(default_factory=Future)


class Engine:
    def __init__(self, source: str, name: str, runtime: Runtime, slots: int, end: int) -> None:
        self.device, self.dtype = configure(runtime)
        self.inbox: queue.SimpleQueue[Generation | Swap] = queue.SimpleQueue()
        self._load(name, source)
        config = self.model.config
        if not is_cacheable(config):
            raise TrainerError(f"the built-in server cannot cache the layers of {source}.")
        # Our mask has no sliding window, which is right as long as a sequence fits inside it.
        window = getattr(config, "sliding_window", None) or runtime["maxLength"]
        self.max_length = min(context_length(self.model, runtime), window)
        self.slots = Slots(slots, self.max_length)
        stops = self.model.generation_config.eos_token_id
        self.stops = {end, *(stops if isinstance(stops, list) else [stops])}

    def generate(self, request: Generation) -> str:
        """Fills the request in, and gives the name of the weights that wrote it."""
        self.inbox.put(request)
        return request.done.result()

    def swap(self, name: str, source: str) -> None:
        swap = Swap(name, source)
        self.inbox.put(swap)
        swap.done.result()

    def run(self) -> None:
        """Serves the inbox for ever."""
        waiting: deque[Generation | Swap] = deque()
        running: list[Generation] = []
        waited = 0
        while True:
            while not self.inbox.empty() or not (running or waiting):
                waiting.append(self.inbox.get())
            if not running and isinstance(waiting[0], Swap):
                self._swap(waiting[0])
                waiting.popleft()
                continue
            waited += 1
            if len(waiting) >= len(running) or waited > MAX_WAIT_STEPS:
                running += self._admit(waiting)
                waited = 0
            running = self._step(running)

    def _admit(self, waiting: deque[Generation | Swap]) -> list[Generation]:
        """Nothing passes a swap, so that each reply comes from one version of the weights."""
        admitted = []
        while waiting and self.slots.free and isinstance(request := waiting[0], Generation):
            waiting.popleft()
            with torch.inference_mode():
                request.slot, request.held = self.slots.take(request.prompt)
            request.reused = request.held
            admitted.append(request)
        return admitted

    def _step(self, running: list[Generation]) -> list[Generation]:
        for group in like_lengths(running):
            self._sample(group, self._forward(group))
        going = []
        for request in running:
            request.stopped = request.ids[-1] in self.stops
            if request.stopped or len(request.ids) >= request.max_tokens:
                self.slots.release(request.slot)
                request.done.set_result(self.name)
            else:
                going.append(request)
        return going

    @torch.inference_mode()
    def _forward(self, group: list[Generation]) -> Tensor:
        def tensor(values: list[Any]) -> Tensor:
            return torch.tensor(values, device=self.device)

        unseen = [request.unseen for request in group]
        width = len(unseen[0])
        last = tensor([len(ids) - 1 for ids in unseen])
        offsets = torch.arange(width, device=self.device)
        starts = tensor([request.held for request in group])
        positions = starts[:, None] + offsets.minimum(last[:, None])
        rows = tensor([request.slot for request in group])
        cache = SlotCache(self.slots, rows, positions, offsets <= last[:, None])
        hidden = torch.arange(cache.length, device=self.device) > positions[:, None, :, None]
        logits = logits_at(
            self.model,
            self.model.get_output_embeddings(),
            (torch.arange(len(group), device=self.device), last),
            input_ids=tensor([ids + [0] * (width - len(ids)) for ids in unseen]),
            position_ids=positions,
            attention_mask=hidden.to(self.dtype) * torch.finfo(self.dtype).min,
            past_key_values=cache,
            use_cache=True,
        )
        for request, ids in zip(group, unseen, strict=True):
            self.slots.record(request.slot, request.held, ids)
            request.held += len(ids)
        return logits

    def _sample(self, group: list[Generation], logits: Tensor) -> None:
        """Each request draws from its own stream, so that its company does not change its reply."""
        draws = [[request.temperature, request.chance.random()] for request in group]
        temperatures, points = torch.tensor(draws, device=self.device).split(1, dim=1)
        shares = (logits / temperatures.clamp(min=1e-4)).softmax(1).cumsum(1)
        drawn = (shares <= points * shares[:, -1:]).sum(1, keepdim=True)
        drawn = drawn.clamp(max=logits.shape[1] - 1)
        chosen = torch.where(temperatures > 0, drawn, logits.argmax(1, keepdim=True))
        logprobs = logits.log_softmax(1).gather(1, chosen)
        for request, [token], [logprob] in zip(
            group, chosen.tolist(), logprobs.tolist(), strict=True
        ):
            request.ids.append(token)
            request.logprobs.append(logprob)

    def _swap(self, swap: Swap) -> None:
        try:
            self._load(swap.name, swap.source)
        except TrainerError as error:
            swap.done.set_exception(error)
            return
        self.slots.forget()
        swap.done.set_result(swap.name)

    def _load(self, name: str, source: str) -> None:
        # An adapter stays unmerged: in bf16, merging would round RL's small updates away.
        self.model, self.name = load_model(source, self.dtype).to(self.device).eval(), name


def like_lengths(requests: list[Generation]) -> list[list[Generation]]:
    """Groups for one forward pass each, longest first."""
    groups: list[list[Generation]] = []
    width, length, padding = 0, 0, 0.0
    for request in sorted(requests, key=lambda request: (-len(request.unseen), -request.held)):
        padding += width - len(request.unseen) + abs(length - request.held) / CACHED_PER_TOKEN
        if groups and padding <= MAX_PADDING and (len(groups[-1]) + 1) * width <= PREFILL_TOKENS:
            groups[-1].append(request)
        else:
            groups.append([request])
            width, length, padding = len(request.unseen), request.held, 0
    return groups
