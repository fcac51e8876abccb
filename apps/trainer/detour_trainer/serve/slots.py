"""The KV cache: a slot for each sequence, kept after its reply for the turn that follows."""

from typing import Any

import numpy as np
import torch
from torch import Tensor
from transformers import DynamicCache

EMPTY = -1
# Tokens. The store grows by this much, so that it holds what is used and not the whole context.
GROWTH = 256


class Slots:
    """Column `i` of a slot holds the keys and values of its token `i`."""

    def __init__(self, count: int, max_length: int) -> None:
        self.tokens = np.full((count, max_length + 1), EMPTY, dtype=np.int32)
        self.free = dict.fromkeys(range(count))  # Least recently used first.
        self.stores: dict[tuple[int, str], Tensor] = {}

    def take(self, prompt: list[int]) -> tuple[int, int]:
        """A slot, and how much of the prompt it already holds. The last token is always new."""
        same = self.tokens[:, : len(prompt)] == [*prompt[:-1], EMPTY - 1]
        shared = same.argmin(axis=1)
        source = int(shared.argmax())
        held = int(shared[source])
        continues = source in self.free and self.tokens[source, held] == EMPTY
        slot = source if continues else next(iter(self.free))
        del self.free[slot]
        if slot != source:
            for store in self.stores.values():
                store[slot, :held] = store[source, :held]
        self.tokens[slot, :held] = prompt[:held]
        self.tokens[slot, held:] = EMPTY
        return slot, held

    def record(self, slot: int, start: int, ids: list[int]) -> None:
        self.tokens[slot, start : start + len(ids)] = ids

    def release(self, slot: int) -> None:
        self.free[slot] = None

    def forget(self) -> None:
        """For new weights, which make every stored key and value wrong."""
        self.tokens.fill(EMPTY)

    def store(self, name: tuple[int, str], like: Tensor, length: int) -> Tensor:
        old = self.stores.get(name)
        if old is not None and old.shape[1] >= length:
            return old
        capacity = -(-length // GROWTH) * GROWTH
        new = like.new_zeros(len(self.tokens), capacity, like.shape[1], like.shape[3])
        if old is not None:
            new[:, : old.shape[1]] = old
        self.stores[name] = new
        return new


class SlotCache(DynamicCache):  # type: ignore[misc]
    """Some slots, as the cache of one forward pass. It writes at `positions` where `real` holds."""

    def __init__(self, slots: Slots, rows: Tensor, positions: Tensor, real: Tensor) -> None:
        super().__init__()
        self.slots, self.rows = slots, rows
        self.length = int(positions.max()) + 1
        self.real = real.nonzero(as_tuple=True)
        self.places = (rows[self.real[0]], positions[self.real])

    def update(
        self, keys: Tensor, values: Tensor, layer: int, *_: Any, **__: Any
    ) -> tuple[Tensor, Tensor]:
        return self._through((layer, "keys"), keys), self._through((layer, "values"), values)

    def _through(self, name: tuple[int, str], new: Tensor) -> Tensor:
        store = self.slots.store(name, new, self.length)
        store[self.places] = new.transpose(1, 2)[self.real]
        return torch.index_select(store[:, : self.length], 0, self.rows).transpose(1, 2)
