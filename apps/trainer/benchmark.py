"""
Speed and memory of the trainer and the server on a GPU, with random weights of Qwen3-4B's shape.

    python benchmark.py
"""

import gc
import json
import random
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import mean
from typing import Any

import torch
from accelerate import Accelerator
from transformers import AutoModelForCausalLM, Qwen3Config

from detour_trainer.models import configure, load_model
from detour_trainer.protocol import Job, Rollout, Runtime
from detour_trainer.serve.engine import Engine, Generation
from detour_trainer.train.job import trainable
from detour_trainer.train.learner import Learner

SHAPE = {
    "vocab_size": 151_936,
    "hidden_size": 2560,
    "intermediate_size": 9728,
    "num_hidden_layers": 36,
    "num_attention_heads": 32,
    "num_key_value_heads": 8,
    "head_dim": 128,
    "tie_word_embeddings": True,
}
RUNTIME: Runtime = {"device": "cuda", "precision": "bf16", "maxLength": 8192, "thinking": False}
LORA = {"lora": {"rank": 32, "alpha": 64}}
GSPO = {"objective": {"algorithm": "gspo", "clipLow": 0.2, "clipHigh": 0.2, "kl": 0.01}}
CASES: dict[str, dict[str, Any]] = {
    "LoRA SFT": {**LORA, "microBatchTokens": 4096, "gradientCheckpointing": False},
    "LoRA SFT, checkpointing": LORA,
    "LoRA GSPO with KL, checkpointing": {**LORA, **GSPO},
    "full SFT, checkpointing": {"microBatchTokens": 8192},
}
EPISODES, STEPS = 16, 3
REQUESTS, PROMPT_TOKENS, REPLY_TOKENS = 32, 2000, 128


def random_ids(count: int) -> list[int]:
    return random.choices(range(SHAPE["vocab_size"]), k=count)


def random_episode() -> Rollout:
    """From 2,000 to 4,000 tokens, of which a fifth are the assistant's."""
    length = random.randint(2000, 4000)
    mask = [int(at % 200 >= 160) for at in range(length)]
    logprobs = [-12.0] * length
    return {
        "advantage": random.gauss(),
        "samples": [{"ids": random_ids(length), "mask": mask, "logprobs": logprobs}],
    }


@contextmanager
def measured(name: str, tokens: int) -> Iterator[None]:
    query = ["--query-gpu=utilization.gpu", "--format=csv,noheader,nounits", "--id=0", "-lms=100"]
    watcher = subprocess.Popen(["nvidia-smi", *query], stdout=subprocess.PIPE, text=True)
    torch.cuda.reset_peak_memory_stats()
    began = time.perf_counter()
    try:
        yield
        torch.cuda.synchronize()
        seconds = time.perf_counter() - began
    finally:
        watcher.terminate()
    figures = {
        "tokensPerSecond": round(tokens / seconds),
        "peakGiB": round(torch.cuda.max_memory_allocated() / 2**30, 1),
        "busyPercent": round(mean(map(int, watcher.communicate()[0].split()))),
    }
    print(json.dumps({"case": name, **figures}), flush=True)


def learner_of(folder: str, changes: Any) -> Learner:
    job: Job = {
        "format": 1,
        "model": folder,
        "runtime": RUNTIME,
        "seed": 1,
        "weightDecay": 0.01,
        "maxGradNorm": 1.0,
        "microBatchTokens": 16_384,
        "gradientCheckpointing": True,
        "keepCheckpoints": 1,
    }
    job.update(changes)
    reference = load_model(folder, torch.bfloat16) if "objective" in job else None
    model = trainable(job, folder, torch.bfloat16)
    return Learner(job, model, reference, Accelerator(mixed_precision="bf16"))


def time_training(name: str, folder: str) -> None:
    learner = learner_of(folder, CASES[name])
    warm_up, *steps = [[random_episode() for _ in range(EPISODES)] for _ in range(STEPS + 1)]
    list(learner.train([(warm_up, 1e-5)]))
    with measured(name, sum(len(one["samples"][0]["ids"]) for step in steps for one in step)):
        for step in steps:
            list(learner.train([(step, 1e-5)]))
    learner.close()


def time_sampling(folder: str) -> None:
    engine = Engine(folder, "policy", RUNTIME, slots=REQUESTS, end=-1)
    threading.Thread(target=engine.run, daemon=True).start()

    def answer(prompts: list[list[int]], limit: int) -> list[Generation]:
        requests = [Generation(prompt, limit, 1.0, random.Random(1)) for prompt in prompts]
        for request in requests:
            engine.inbox.put(request)
        for request in requests:
            request.done.result(timeout=200)
        return requests

    answer([random_ids(PROMPT_TOKENS + REPLY_TOKENS)], 4)
    prompts = [random_ids(PROMPT_TOKENS) for _ in range(REQUESTS)]
    with measured("server, reading prompts", REQUESTS * PROMPT_TOKENS):
        answer(prompts, 1)
    with measured("server, writing replies", REQUESTS * REPLY_TOKENS):
        replies = answer([[*prompt, 1] for prompt in prompts], REPLY_TOKENS)

    rollouts: list[Rollout] = []
    for reply in replies[:8]:
        blank = [0] * len(reply.prompt)
        ids, mask = reply.prompt + reply.ids, blank + [1] * len(reply.ids)
        sample: Any = {"ids": ids, "mask": mask, "logprobs": blank + reply.logprobs}
        rollouts.append({"advantage": 1.0, "samples": [sample]})
    gap = next(learner_of(folder, {**LORA, **GSPO}).train([(rollouts, 0.0)]))["samplerGap"]
    print(json.dumps({"case": "sampler against trainer", "meanLogprobGap": round(gap, 4)}))


def main() -> None:
    random.seed(1)
    configure(RUNTIME)
    print(json.dumps({"gpu": torch.cuda.get_device_name(), "torch": torch.__version__}))
    with tempfile.TemporaryDirectory() as folder:
        with torch.device("cuda"):
            config = Qwen3Config(**SHAPE)
            AutoModelForCausalLM.from_config(config, dtype=torch.bfloat16).save_pretrained(folder)
        for name in CASES:
            try:
                time_training(name, folder)
            except torch.OutOfMemoryError:
                print(json.dumps({"case": name, "error": "out of memory"}), flush=True)
            gc.collect()
            torch.cuda.empty_cache()
        time_sampling(folder)


if __name__ == "__main__":
    main()
