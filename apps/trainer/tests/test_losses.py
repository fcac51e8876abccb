"""Losses and gradients, against TRL's and transformers' own on fixed batches."""

from pathlib import Path
from typing import Any

import pytest
import torch
from accelerate import Accelerator
from datasets import Dataset
from samples import conversation, job_of
from torch.nn.utils.rnn import pad_sequence
from trl import GRPOConfig, GRPOTrainer

from detour_trainer.chat import Chat
from detour_trainer.events import TrainerError
from detour_trainer.models import load_model, load_tokenizer
from detour_trainer.protocol import Rollout
from detour_trainer.train.learner import Learner

CLIP = {"clipLow": 0.05, "clipHigh": 0.08, "kl": 0.3}


def model_of(tiny: Path, noise: float = 0.0) -> Any:
    model = load_model(str(tiny), torch.float32)
    torch.manual_seed(round(noise * 1000))
    for parameter in model.parameters():
        parameter.data += noise * torch.randn_like(parameter)
    return model


def column(rollouts: list[Rollout], name: str) -> torch.Tensor:
    return pad_sequence([torch.tensor(one["samples"][0][name]) for one in rollouts], True)


@torch.no_grad()
def logprobs_of(model: Any, ids: torch.Tensor) -> torch.Tensor:
    return model(ids).logits[:, :-1].log_softmax(2).gather(2, ids[:, 1:, None])[..., 0]


def rollouts_of(tiny: Path) -> list[Rollout]:
    """As if an earlier policy had sampled them, so that some ratios are clipped and some not."""
    chat, earlier = Chat(load_tokenizer(str(tiny))), model_of(tiny, 0.1)
    rollouts: list[Rollout] = []
    for seed in range(12):
        [sample] = chat.samples(conversation(seed))
        sample["logprobs"] = [0.0, *logprobs_of(earlier, torch.tensor([sample["ids"]]))[0].tolist()]
        rollouts.append({"advantage": seed % 5 - 1.7, "samples": [sample]})
    return rollouts


def ours(tiny: Path, rollouts: list[Rollout], **changes: Any) -> tuple[dict[str, float], Any]:
    job = job_of(tiny, **changes)
    learner = Learner(job, model_of(tiny), model_of(tiny, 0.05), Accelerator(cpu=True))
    return learner.accumulate(rollouts), gradient(learner.model)


def gradient(model: Any) -> torch.Tensor:
    return torch.cat([parameter.grad.flatten() for parameter in model.parameters()])


@pytest.mark.parametrize(
    ("algorithm", "level", "averaging"),
    [("gspo", "sequence", "grpo"), ("grpo", "token", "grpo"), ("reinforce++", "token", "bnpo")],
)
def test_policy_losses_match_trl(
    tiny: Path, tmp_path: Path, algorithm: str, level: str, averaging: str
) -> None:
    rollouts = rollouts_of(tiny)
    measures, found = ours(tiny, rollouts, objective={"algorithm": algorithm, **CLIP})

    config = GRPOConfig(
        str(tmp_path),
        importance_sampling_level=level,
        loss_type=averaging,
        epsilon=CLIP["clipLow"],
        epsilon_high=CLIP["clipHigh"],
        beta=CLIP["kl"],
        use_bias_correction_kl=False,
        use_cpu=True,
        bf16=False,
    )
    peer = GRPOTrainer(
        model_of(tiny),
        lambda **_: [0.0],
        config,
        Dataset.from_list([{"prompt": "I"}]),
        processing_class=load_tokenizer(str(tiny)),
    )
    ids = column(rollouts, "ids")
    present = pad_sequence([torch.ones(len(one["samples"][0]["ids"])) for one in rollouts], True)
    inputs = {
        "prompt_ids": ids[:, :1],
        "prompt_mask": present[:, :1].long(),
        "completion_ids": ids[:, 1:],
        "completion_mask": present[:, 1:].long(),
        "tool_mask": column(rollouts, "mask")[:, 1:],
        "advantages": torch.tensor([one["advantage"] for one in rollouts]),
        "old_per_token_logps": column(rollouts, "logprobs")[:, 1:],
        "ref_per_token_logps": logprobs_of(model_of(tiny, 0.05), ids),
    }
    loss = peer.compute_loss(peer.model.eval(), inputs)
    loss.backward()

    assert 0.05 < measures["clipShare"] < 0.95
    assert measures["kl"] > 0.001
    assert measures["loss"] == pytest.approx(loss.item(), abs=1e-5)
    torch.testing.assert_close(found, gradient(peer.model), atol=1e-5, rtol=1e-4)


@pytest.mark.parametrize("checkpointing", [False, True])
def test_sft_loss_matches_transformers(tiny: Path, checkpointing: bool) -> None:
    rollouts = rollouts_of(tiny)
    measures, found = ours(tiny, rollouts, gradientCheckpointing=checkpointing)
    model, ids = model_of(tiny), column(rollouts, "ids")
    loss = model(ids, labels=ids.where(column(rollouts, "mask").bool(), -100)).loss
    loss.backward()
    assert measures["loss"] == pytest.approx(loss.item(), abs=1e-5)
    torch.testing.assert_close(found, gradient(model), atol=1e-5, rtol=1e-4)


def test_what_stands_at_tool_output_positions_changes_no_gradient(tiny: Path) -> None:
    objective = {"algorithm": "gspo", **CLIP}
    changed = rollouts_of(tiny)
    for [sample] in (rollout["samples"] for rollout in changed):
        pairs = zip(sample["logprobs"], sample["mask"], strict=True)
        sample["logprobs"] = [logprob if kept else -99.0 for logprob, kept in pairs]
        # A closing tool result is a label for the tokens before it, and an input to none.
        for name, values in (("ids", [3, 4, 5]), ("mask", [0, 0, 0]), ("logprobs", [-1.0] * 3)):
            sample[name] += values
    for changes in ({}, {"objective": objective}):
        expected = ours(tiny, rollouts_of(tiny), **changes)[1]
        torch.testing.assert_close(ours(tiny, changed, **changes)[1], expected)


def test_an_overlong_example_is_refused_and_not_cut(tiny: Path) -> None:
    runtime = {**job_of(tiny)["runtime"], "maxLength": 20}
    with pytest.raises(TrainerError, match=r"has \d+ tokens, and the limit is 20"):
        ours(tiny, rollouts_of(tiny), runtime=runtime)
