"""What a job would need, found without loading its weights."""

import json
from itertools import groupby
from pathlib import Path

import torch
from transformers import AutoConfig, AutoModelForCausalLM

from ..chat import chat_of
from ..events import emit
from ..models import (
    adapter_base,
    configure,
    context_length,
    is_cacheable,
    load_tokenizer,
    pretrained,
)
from ..protocol import Job, Sample, read_record
from ..scratch import build_model
from .job import with_lora


def survey(folder: Path, corpus: str) -> None:
    job: Job = read_record(folder / "job.json")
    source, runtime = job["model"], job["runtime"]
    if runtime["device"] == "cuda":
        # A config for GPUs can be checked on a machine that has none.
        device = torch.device("cuda")
        dtype = torch.float32 if runtime["precision"] == "fp32" else torch.bfloat16
    else:
        device, dtype = configure(runtime)
    with torch.device("meta"):
        if isinstance(source, str):
            config = pretrained(AutoConfig, adapter_base(source) or source)
            model, tokenizer = AutoModelForCausalLM.from_config(config), load_tokenizer(source)
        else:
            model, tokenizer = build_model(source, folder, runtime["maxLength"])
        config, parameters = model.config, model.num_parameters()
        if "lora" in job:
            model = with_lora(model, job["lora"])
    chat = chat_of(tokenizer, runtime)
    lines = (folder / corpus).read_text(encoding="utf-8").split("\n")
    # A template whose calls cannot be read may not take these conversations either.
    episodes = [chat.samples(json.loads(line)) for line in lines if line and chat.readable]
    heads = config.num_attention_heads
    head_width = getattr(config, "head_dim", None) or config.hidden_size // heads
    cache_width = (getattr(config, "num_key_value_heads", None) or heads) * head_width
    emit(
        "survey",
        device=device.type,
        parameters=parameters,
        trainedParameters=model.num_parameters(only_trainable=True),
        bytesPerWeight=dtype.itemsize,
        cacheBytesPerToken=2 * config.num_hidden_layers * cache_width * dtype.itemsize,
        contextLength=context_length(model, runtime),
        servable=chat.readable,
        cacheable=is_cacheable(config),
        sampleLengths=[[len(sample["ids"]) for sample in samples] for samples in episodes],
        replyLengths=[longest_reply(samples) for samples in episodes],
    )


def longest_reply(samples: list[Sample]) -> int:
    runs = (list(run) for sample in samples for _, run in groupby(sample["mask"]))
    return max(map(sum, runs), default=0)
