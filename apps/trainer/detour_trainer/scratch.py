"""A tiny Llama from random weights, whose tokens are the commonest pieces of its training data."""

import json
import re
from itertools import islice
from pathlib import Path
from typing import Any

from tokenizers import Regex, Tokenizer, decoders, models, normalizers, pre_tokenizers, trainers
from transformers import LlamaConfig, LlamaForCausalLM, PreTrainedTokenizerFast

from .head_start import give_head_start
from .protocol import Conversation, Scratch
from .template import COMPACT_TEMPLATE, template_form

END = "<end>"
MARKERS = [END, "<user>", "<assistant>", "<tool>"]
MARKER = re.compile("|".join(MARKERS))
MAX_TOKENS = 2048
MAX_CONVERSATIONS = 2000
# A rarer piece is spelt from smaller ones. The model then learns to copy what it has never met.
CONVERSATIONS_PER_USE = 50
# A Chinese character, a word with any `_` or `=` that ends it, two digits, or any other sign.
PIECE = r" ?\p{Han}| ?[^\P{L}\p{Han}]+[_=]?| ?\d{1,2}| ?\S"


def blank_tokenizer() -> Tokenizer:
    """Bytes underlie it, so it can write any text. A word has one spelling, in `list_vans` too."""
    backend = Tokenizer(models.BPE())
    backend.normalizer = normalizers.Sequence(
        [
            normalizers.Replace(Regex(r"\s+"), " "),
            normalizers.Replace("_", "_ "),
            normalizers.Strip(),
            normalizers.Prepend(" "),
        ]
    )
    backend.pre_tokenizer = pre_tokenizers.Sequence(
        [
            pre_tokenizers.Split(Regex(PIECE), behavior="isolated"),
            pre_tokenizers.ByteLevel(add_prefix_space=False, use_regex=False),
        ]
    )
    backend.decoder = decoders.Sequence([decoders.ByteLevel(), decoders.Replace("_ ", "_")])
    return backend


def wrapped(backend: Tokenizer) -> Any:
    return PreTrainedTokenizerFast(
        tokenizer_object=backend, eos_token=END, chat_template=COMPACT_TEMPLATE
    )


def build_tokenizer(conversations: list[Conversation]) -> Any:
    render = wrapped(blank_tokenizer()).apply_chat_template
    texts = [
        render([*map(template_form, one["messages"])], tools=one["tools"], tokenize=False)
        for one in conversations
    ]
    trainer = trainers.BpeTrainer(
        vocab_size=MAX_TOKENS,
        min_frequency=max(2, len(texts) // CONVERSATIONS_PER_USE),
        special_tokens=MARKERS,
        initial_alphabet=pre_tokenizers.ByteLevel.alphabet(),
        show_progress=False,
    )
    backend = blank_tokenizer()
    backend.train_from_iterator((part for text in texts for part in MARKER.split(text)), trainer)
    return wrapped(backend)


def build_model(shape: Scratch, folder: Path, max_length: int) -> tuple[Any, Any]:
    lines = (folder / shape["corpus"]).read_text(encoding="utf-8").rstrip("\n").split("\n")
    sample = islice(lines, 0, None, -(-len(lines) // MAX_CONVERSATIONS))
    tokenizer = build_tokenizer([json.loads(line) for line in sample])
    config = LlamaConfig(
        vocab_size=len(tokenizer),
        hidden_size=shape["width"],
        intermediate_size=2 * shape["width"],
        num_hidden_layers=shape["layers"],
        num_attention_heads=shape["heads"],
        max_position_embeddings=max_length,
        # The usual 0.02 suits widths in the thousands, and leaves a narrow model slow to start.
        initializer_range=0.6 * shape["width"] ** -0.5,
        tie_word_embeddings=True,
        attention_bias=True,
        rope_parameters={"rope_type": "default", "rope_theta": 1e6},
        bos_token_id=None,
        eos_token_id=tokenizer.eos_token_id,
    )
    model = LlamaForCausalLM(config)
    give_head_start(model)
    return model, tokenizer
