"""Two processes on a CPU against one."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

import pytest
import torch
from samples import assert_close_weights, job_of, write_job

from detour_trainer.chat import Chat
from detour_trainer.models import load_tokenizer
from detour_trainer.train.checkpoints import committed
from detour_trainer.train.job import run_job

ROOT = Path(__file__).parents[1]
OBJECTIVE = {"algorithm": "gspo", "clipLow": 0.9, "clipHigh": 9.0, "kl": 0.1}
CASES: dict[str, dict[str, Any]] = {
    "ddp": {"parallel": "ddp"},
    "fsdp": {"parallel": "fsdp"},
    "fsdp-resumed": {"parallel": "fsdp"},
    "fsdp-lora-rl": {
        "parallel": "fsdp",
        "lora": {"rank": 4, "alpha": 8},
        "objective": OBJECTIVE,
        "gradientCheckpointing": True,
    },
}


def write_case(folder: Path, tiny: Path, changes: dict[str, Any]) -> Path:
    write_job(folder, job_of(tiny, **changes), batches=2)
    if "objective" in changes:
        chat = Chat(load_tokenizer(str(tiny)))
        for path in folder.glob("batches/*"):
            batch = json.loads(path.read_text())
            batch["rollouts"] = []
            for row, lesson in enumerate(batch.pop("conversations")):
                [sample] = chat.samples(lesson)
                sample["logprobs"] = [-0.5] * len(sample["ids"])
                batch["rollouts"].append({"advantage": row % 3 - 0.8, "samples": [sample]})
            path.write_text(json.dumps(batch))
    return folder


def copy_first_batch(source: Path, target: Path) -> None:
    shutil.copytree(source / "checkpoints/000001", target / "checkpoints/000001")


@pytest.fixture(scope="module")
def runs(tiny: Path, tmp_path_factory: pytest.TempPathFactory) -> Path:
    root = tmp_path_factory.mktemp("parallel")
    for name, changes in CASES.items():
        run_job(write_case(root / "one" / name, tiny, changes))
    jobs = [write_case(root / "two" / name, tiny, changes) for name, changes in CASES.items()]
    copy_first_batch(root / "one/fsdp-resumed", root / "two/fsdp-resumed")
    launch = ["-m", "torch.distributed.run", "--standalone", "--local-addr=127.0.0.1"]
    command = [sys.executable, *launch, "--nproc-per-node=2", ROOT / "tests/run_jobs.py", *jobs]
    subprocess.run(command, env={**os.environ, "PYTHONPATH": str(ROOT)}, check=True, timeout=300)
    return root


@pytest.mark.parametrize("case", CASES)
def test_two_processes_make_the_same_updates_as_one(runs: Path, case: str) -> None:
    one, two = runs / "one" / case, runs / "two" / case
    assert len(torch.load(committed(two)[-1] / "trainer-state.pt")["random"]) == 2
    assert_close_weights(two, one)
    # Adam hides a gradient's scale, so its norm is compared too.
    steps = [json.loads((job / "metrics/000002.json").read_text())["steps"] for job in (one, two)]
    for single, double in zip(*steps, strict=True):
        assert double["gradNorm"] == pytest.approx(single["gradNorm"], rel=1e-3)


def test_one_process_resumes_from_a_sharded_job(tiny: Path, runs: Path, tmp_path: Path) -> None:
    copy_first_batch(runs / "two/fsdp", write_case(tmp_path, tiny, {}))
    run_job(tmp_path)
    assert_close_weights(tmp_path, runs / "one/fsdp")
    config = json.loads((committed(runs / "two/fsdp")[-1] / "config.json").read_text())
    assert config["architectures"] == ["LlamaForCausalLM"]
