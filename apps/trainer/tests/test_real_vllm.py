"""SmolLM2 through a real vLLM, where DETOUR_VLLM names one. It takes minutes on a CPU."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import pytest
import torch
from samples import RUNTIME, TOOLS, conversation
from test_server import ask, post

from detour_trainer.chat import Chat
from detour_trainer.models import load_model, load_tokenizer, merge
from detour_trainer.serve.server import open_server
from detour_trainer.serve.vllm_engine import VllmOptions
from detour_trainer.train.job import with_lora

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"


def random_adapter(folder: Path, seed: int) -> str:
    torch.manual_seed(seed)
    model = with_lora(load_model(MODEL, torch.float32), {"rank": 4, "alpha": 8})
    for name, parameter in model.named_parameters():
        if "lora_B" in name:
            torch.nn.init.normal_(parameter, std=0.1)
    model.save_pretrained(folder)
    load_tokenizer(MODEL).save_pretrained(folder)
    return str(folder)


@torch.no_grad()
def gap(source: str, reply: Any) -> float:
    """The mean distance of a reply's log-probabilities from a plain forward pass."""
    prompt, [choice] = reply["prompt_token_ids"], reply["choices"]
    ids = choice["token_ids"]
    logits = load_model(source, torch.float32)(torch.tensor([prompt + ids])).logits
    expected = logits[0, len(prompt) - 1 : -1].log_softmax(1)[range(len(ids)), ids]
    found = torch.tensor([token["logprob"] for token in choice["logprobs"]["content"]])
    return float((found - expected).abs().mean())


@pytest.mark.skipif(not os.environ.get("DETOUR_VLLM"), reason="DETOUR_VLLM names no vLLM")
@pytest.mark.parametrize("kind", ["lora", "full"])
def test_each_version_answers_with_its_own_logprobs(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch, kind: str
) -> None:
    monkeypatch.setenv("DETOUR_LOAD_KEY", "load")
    versions = [random_adapter(tmp_path / f"adapter-{seed}", seed) for seed in (1, 2)]
    if kind == "full":
        merge(versions[0], tmp_path / "merged")
        versions = [str(tmp_path / "merged")]
    # vLLM has no LoRA in fp32.
    runtime = {**RUNTIME, "precision": "bf16" if kind == "lora" else "fp32"}
    options = VllmOptions(4 if kind == "lora" else None, ["--enforce-eager"])
    engine, url = open_server(MODEL, "base", runtime, slots=4, port=0, vllm=options)
    port = urlsplit(url).port
    prompt = Chat(load_tokenizer(MODEL)).prompt(conversation(1)["messages"][:2], TOOLS)
    try:
        for before, source in zip([MODEL, *versions], [*versions, MODEL], strict=True):
            ask(port, 1, max_tokens=1)
            assert post(port, "load_weights", {"name": source, "path": source}, "load")[0] == 200
            reply = ask(port, 1)
            own, stale = gap(source, reply), gap(before, reply)
            print(f"{kind}: {own:.6f} from its own weights, {stale:.3f} from those before")
            assert (reply["model"], reply["prompt_token_ids"]) == (source, prompt)
            assert own < (0.15 if kind == "lora" else 1e-3)
            assert stale > 3 * own
    finally:
        engine.vllm.keeper.communicate()
