"""Trains a small model with TRL on an exported file, for tests/training/export-trl.test.ts."""

import json
import sys

from datasets import load_dataset
from real_templates import QWEN3, byte_tokenizer
from transformers import Qwen3Config, Qwen3ForCausalLM
from trl import SFTConfig, SFTTrainer

path, folder = sys.argv[1:]
tokenizer = byte_tokenizer(QWEN3)
shape = {"num_attention_heads": 1, "num_key_value_heads": 1, "head_dim": 16, "hidden_size": 16}
config = Qwen3Config(vocab_size=len(tokenizer), num_hidden_layers=1, intermediate_size=16, **shape)
settings = SFTConfig(
    folder,
    assistant_only_loss=True,
    max_length=None,
    max_steps=4,
    per_device_train_batch_size=1,
    learning_rate=0.02,
    logging_steps=1,
    use_cpu=True,
    bf16=False,
)
rows = load_dataset("json", data_files=path, split="train", cache_dir=folder)
trainer = SFTTrainer(
    Qwen3ForCausalLM(config), settings, train_dataset=rows, processing_class=tokenizer
)
trainer.train()
losses = [entry["loss"] for entry in trainer.state.log_history if "loss" in entry]
texts = [tokenizer.decode(row["input_ids"]) for row in trainer.train_dataset]
print(json.dumps({"losses": losses, "texts": texts}))
