"""Policy-gradient losses. Tensors hold one value for each sampled token, row after row."""

from dataclasses import dataclass

import torch
from torch import Tensor

from ..protocol import Objective

# exp(20) is still finite in bf16, and far past any clip.
MAX_LOG_RATIO = 20.0


@dataclass
class TokenLosses:
    loss: Tensor
    kl: Tensor
    clipped: Tensor


def row_means(values: Tensor, rows: Tensor) -> Tensor:
    """For each token, the mean over the tokens of its row."""
    counts = torch.bincount(rows)
    return (values.new_zeros(len(counts)).index_add(0, rows, values) / counts.clamp(min=1))[rows]


def policy_losses(
    objective: Objective,
    logprobs: Tensor,
    sampled: Tensor,
    reference: Tensor | None,
    advantages: Tensor,
    rows: Tensor,
) -> TokenLosses:
    """
    The clipped surrogate and its KL term. GSPO (arXiv 2507.18071) has one ratio for a sequence,
    the geometric mean of its tokens' ratios. GRPO and REINFORCE++ have one for each token.
    """
    log_ratio = logprobs - sampled
    if objective["algorithm"] == "gspo":
        log_ratio = row_means(log_ratio, rows)
    ratio = log_ratio.clamp(max=MAX_LOG_RATIO).exp()
    free = ratio * advantages
    bounded = ratio.clamp(1 - objective["clipLow"], 1 + objective["clipHigh"]) * advantages
    kl = torch.zeros_like(logprobs)
    if reference is not None:
        # Schulman's k3 estimator: unbiased, and never negative.
        gap = (reference - logprobs).clamp(max=MAX_LOG_RATIO)
        kl = gap.exp() - gap - 1
    return TokenLosses(objective["kl"] * kl - torch.minimum(free, bounded), kl, bounded < free)
