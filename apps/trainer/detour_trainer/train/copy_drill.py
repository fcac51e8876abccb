"""
Practice in copying, on random tokens. In a lesson, few tokens are copied and the context is long,
so a new model would sooner learn its ids by heart. Here it cannot.
"""

from typing import Any

import torch

from .muon import Muon

LEARNING_RATE, WARMUP_STEPS = 4e-3, 10
TOKENS_PER_STEP, PIECE = 1024, 8
# Short rows teach it soonest, and longer ones then teach it to reach further.
SHORT, LONG, SHARE_SHORT = 64, 256, 0.6


def drill(model: Any, steps: int) -> None:
    """The second half of each row is made of pieces of the first."""
    matrices = [one for one in model.model.layers.parameters() if one.ndim > 1]
    others = [one for one in model.parameters() if all(one is not it for it in matrices)]
    optimizers = [Muon(matrices, 0.0), torch.optim.AdamW(others, betas=(0.9, 0.95), fused=True)]
    for step in range(steps):
        half = (SHORT if step < SHARE_SHORT * steps else LONG) // 2
        rows = TOKENS_PER_STEP // (2 * half)
        source = torch.randint(model.config.vocab_size, (rows, half))
        places = torch.randint(half - PIECE, (rows, half // PIECE, 1)) + torch.arange(PIECE)
        ids = torch.cat([source, source.gather(1, places.flatten(1))], 1).to(model.device)
        # Nothing foretells the first token of a piece.
        asked = half + torch.arange(half).view(-1, PIECE)[:, 1:].flatten()
        hidden = model.model(input_ids=ids, use_cache=False).last_hidden_state
        logits = model.lm_head(hidden[:, asked - 1])
        loss: Any = torch.nn.functional.cross_entropy(logits.flatten(0, 1), ids[:, asked].flatten())
        loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        for optimizer in optimizers:
            optimizer.param_groups[0]["lr"] = LEARNING_RATE * min(1, (step + 1) / WARMUP_STEPS)
            optimizer.step()
            optimizer.zero_grad()
