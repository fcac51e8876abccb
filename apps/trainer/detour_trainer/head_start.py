"""
Random weights, arranged so that a model can soon copy from its context. It uses no data.

An agent mostly copies: an id from a result, a tool's name from the list. That takes heads which
look a few tokens back, and later heads which match on what those found (Olsson and others, 2022).
From independent weights, a tiny model needs millions of tokens to stumble on both.
"""

from typing import Any

import torch
from torch import Tensor

# In radians a token. Rotary pairs above the first tell near positions apart, and those below the
# second hardly turn within an episode, so they can match on content.
FAST, SLOW = 0.02, 0.003
# What each fast pair adds to the logit of the wanted position.
SHARPNESS = 5.0
MATCH, VALUE, COPY, NOISE = 1.5, 0.6, 0.2, 0.25


def rotation(size: int) -> Tensor:
    matrix: Tensor = torch.linalg.qr(torch.randn(size, size))[0]
    return matrix


@torch.no_grad()
def give_head_start(model: Any) -> None:
    config = model.config
    width, heads, size = config.hidden_size, config.num_attention_heads, config.head_dim
    speeds = model.model.rotary_emb.inv_freq
    first, *later = [layer.self_attn for layer in model.model.layers]

    # Head n of the first layer looks n + 1 tokens back, and keeps that token in a space of its own.
    fast = (speeds > FAST) * (SHARPNESS * size**0.5) ** 0.5
    angles = torch.arange(1, heads + 1)[:, None] * speeds
    first.q_proj.bias.copy_(torch.cat([fast, 0 * fast]).repeat(heads))
    first.k_proj.bias.copy_(torch.cat([fast * angles.cos(), fast * angles.sin()], 1).flatten())
    for projection in (first.q_proj, first.k_proj):
        projection.weight.mul_(NOISE)
    read, kept = rotation(width), rotation(width)
    first.v_proj.weight.copy_(read * VALUE)
    first.o_proj.weight.copy_(kept.T * config.initializer_range / VALUE)

    # A later head looks for where the present token stood before, and passes on what followed.
    slow = (speeds < SLOW).repeat(2)[:, None]
    for depth, attention in enumerate(later):
        for head in range(heads if depth else heads - 1):
            mix, back = rotation(size) * MATCH, head if depth else 0
            for projection, space in ((attention.q_proj, read), (attention.k_proj, kept)):
                own = projection.weight.split(size)[head]
                own.copy_(torch.where(slow, mix @ space.split(size)[back], own * NOISE))
        through = rotation(width)
        attention.v_proj.weight.copy_(through * VALUE)
        attention.o_proj.weight.copy_(through.T * COPY)
