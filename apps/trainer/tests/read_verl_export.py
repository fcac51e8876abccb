"""
Prints what Qwen3's template makes of a verl export and of a TRL export of the same run, for
tests/training/export-verl.test.ts. Where verl is installed, its own loader reads the file too.
"""

import json
import sys
from importlib.util import find_spec
from pathlib import Path

import pandas
from real_templates import QWEN3, byte_tokenizer

parquet, jsonl = sys.argv[1:]
tokenizer = byte_tokenizer(QWEN3)
frame = pandas.read_parquet(parquet, dtype_backend="pyarrow")
rows = map(json.loads, Path(jsonl).read_text(encoding="utf-8").split("\n")[:-1])
found = {
    "verl": [tokenizer.apply_chat_template(it, tokenize=False) for it in frame["messages"]],
    "native": [
        tokenizer.apply_chat_template(row["messages"], json.loads(row["tools"]), tokenize=False)
        for row in rows
    ],
}
if find_spec("verl"):
    from verl.utils.dataset.multiturn_sft_dataset import MultiTurnSFTDataset

    # Qwen3 writes an empty <think> block only in the last turn, and verl renders each turn alone.
    settings = {"pad_mode": "no_padding", "max_length": 10**6, "ignore_input_ids_mismatch": True}
    dataset = MultiTurnSFTDataset(parquet, tokenizer, settings)
    items = [dataset[index] for index in range(len(dataset))]
    found["loaded"] = [tokenizer.decode(item["input_ids"]) for item in items]
    found["trained"] = [tokenizer.decode(it["input_ids"][it["loss_mask"] == 1]) for it in items]
print(json.dumps(found))
