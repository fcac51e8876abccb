import json
import subprocess
import sys
from pathlib import Path

import pytest
import torch
from samples import job_of, last_weights, write_job
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator
from transformers import AutoModelForCausalLM

from detour_trainer.events import explain
from detour_trainer.models import load_model, merge
from detour_trainer.train.checkpoints import committed
from detour_trainer.train.job import run_job

ROOT = Path(__file__).parents[1]


def test_a_killed_job_resumes_to_the_same_weights(tiny: Path, tmp_path: Path) -> None:
    # With dropout, the weights depend on the random state too.
    AutoModelForCausalLM.from_pretrained(tiny, attention_dropout=0.2).save_pretrained(tmp_path)
    for file in [*tiny.glob("tokenizer*"), *tiny.glob("*.jinja")]:
        (tmp_path / file.name).write_bytes(file.read_bytes())
    job = job_of(tmp_path)
    run_job(write_job(tmp_path / "whole", job, batches=6))

    broken = write_job(tmp_path / "broken", job, batches=6, upto=4)
    command = [sys.executable, "-m", "detour_trainer", "train", str(broken)]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as child:
        next(line for line in child.stdout if json.loads(line)["batch"] == 3)
        child.kill()
    for _retry in range(2):
        run_job(write_job(broken, job, batches=6))
        expected = last_weights(tmp_path / "whole")
        torch.testing.assert_close(last_weights(broken), expected, atol=0, rtol=0)
    assert [path.name for path in committed(broken)] == ["000005", "000006"]


def test_two_processes_make_the_same_updates_as_one(tiny: Path, tmp_path: Path) -> None:
    run_job(write_job(tmp_path / "one", job_of(tiny), batches=2))
    two = write_job(tmp_path / "two", job_of(tiny), batches=2)
    launch = ["-m", "torch.distributed.run", "--standalone", "--local-addr=127.0.0.1"]
    command = [sys.executable, *launch, "--nproc-per-node=2", "-m", "detour_trainer", "train", two]
    subprocess.run(command, cwd=ROOT, check=True, timeout=150)

    state = torch.load(committed(two)[-1] / "trainer-state.pt")
    assert len(state["random"]) == 2
    torch.testing.assert_close(last_weights(two), last_weights(tmp_path / "one"), atol=1e-4, rtol=0)
    # Adam hides a gradient's scale, so its norm is compared too.
    steps = [
        json.loads((tmp_path / name / "metrics/000001.json").read_text())["steps"]
        for name in ("one", "two")
    ]
    for single, double in zip(*steps, strict=True):
        assert double["gradNorm"] == pytest.approx(single["gradNorm"], rel=1e-3)


def test_a_merged_adapter_loads_in_plain_transformers(tiny: Path, tmp_path: Path) -> None:
    job = job_of(tiny, lora={"rank": 4, "alpha": 8}, gradientCheckpointing=True, tensorboard=True)
    run_job(write_job(tmp_path, job, batches=2))
    adapter = str(committed(tmp_path)[-1])
    merge(adapter, tmp_path / "merged")

    ids = torch.tensor([[2, 3, 4, 5]])
    merged = AutoModelForCausalLM.from_pretrained(tmp_path / "merged")(ids).logits
    torch.testing.assert_close(merged, load_model(adapter, torch.float32)(ids).logits)
    assert not torch.allclose(merged, load_model(str(tiny), torch.float32)(ids).logits, atol=0.01)
    board = EventAccumulator(str(tmp_path / "tensorboard")).Reload()
    assert [point.step for point in board.Scalars("loss")] == [1, 2, 3, 4]


def test_failures_are_explained_with_the_way_out() -> None:
    with pytest.raises(RuntimeError) as memory:
        torch.empty(2**60, dtype=torch.uint8)
    assert "trainer.microBatchTokens" in explain(memory.value)
    assert explain(OSError(28, "No space left on device")).startswith("the disk is full")
