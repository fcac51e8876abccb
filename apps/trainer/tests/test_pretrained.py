"""A real pretrained model, through LoRA SFT and one RL step on what the server sampled."""

import json
import random
import threading
from pathlib import Path

import pytest
import torch
from samples import RUNTIME, TOOLS, conversation, job_of, last_weights
from transformers import AutoModelForCausalLM

from detour_trainer.chat import Chat
from detour_trainer.events import TrainerError
from detour_trainer.models import load_tokenizer, merge
from detour_trainer.serve.engine import Engine, Generation
from detour_trainer.train.checkpoints import committed
from detour_trainer.train.job import run_job

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"


def train(folder: Path, model: str, batch: dict[str, object], **changes: object) -> str:
    (folder / "batches").mkdir(parents=True)
    job = job_of(model, lora={"rank": 8, "alpha": 16}, microBatchTokens=2048, **changes)
    (folder / "job.json").write_text(json.dumps(job))
    (folder / "batches/000001.json").write_text(json.dumps({"format": 1, "last": True, **batch}))
    run_job(folder)
    return str(committed(folder)[-1])


@torch.no_grad()
def held_out_loss(source: str | Path, chat: Chat) -> float:
    [sample] = chat.samples(conversation(100))
    ids, mask = torch.tensor([sample["ids"]]), torch.tensor([sample["mask"]]).bool()
    model = AutoModelForCausalLM.from_pretrained(source, dtype=torch.float32)
    return model(ids, labels=ids.where(mask, -100)).loss.item()


def test_lora_sft_and_an_rl_step(tmp_path: Path) -> None:
    try:
        chat = Chat(load_tokenizer(MODEL))
    except TrainerError as error:
        pytest.skip(str(error))
    lessons = [conversation(seed) for seed in range(5)]
    steps = [{"learningRate": 2e-3, "rows": [row]} for row in range(len(lessons))]
    taught = train(tmp_path / "sft", MODEL, {"conversations": lessons, "steps": steps})

    engine = Engine(taught, "sft", RUNTIME, slots=2, end=chat.end)
    threading.Thread(target=engine.run, daemon=True).start()
    prompt = chat.prompt(conversation(100)["messages"][:2], TOOLS)
    rollouts = []
    for advantage in (1.0, -1.0):
        reply = Generation(prompt, 8, 1.5, random.Random(str(advantage)))
        engine.inbox.put(reply)
        reply.done.result(timeout=600)
        blank = [0] * len(prompt)
        mask, logprobs = blank + [1] * len(reply.ids), blank + reply.logprobs
        sample = {"ids": prompt + reply.ids, "mask": mask, "logprobs": logprobs}
        rollouts.append({"advantage": advantage, "samples": [sample]})
    batch = {"rollouts": rollouts, "steps": [{"learningRate": 1e-5, "rows": [0, 1]}]}
    objective = {"algorithm": "gspo", "clipLow": 3e-4, "clipHigh": 4e-4, "kl": 0.01}
    merge(train(tmp_path / "rl", taught, batch, objective=objective), tmp_path / "merged")

    [step] = json.loads((tmp_path / "rl/metrics/000001.json").read_text())["steps"]
    assert step["samplerGap"] < 1e-3
    before, after = last_weights(tmp_path / "sft"), last_weights(tmp_path / "rl")
    assert any(not torch.equal(before[name], after[name]) for name in before)
    losses = held_out_loss(MODEL, chat), held_out_loss(tmp_path / "merged", chat)
    print(f"held-out loss {losses}, sampler gap {step['samplerGap']}")
    assert losses[1] < 0.7 * losses[0]
