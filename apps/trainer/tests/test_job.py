import json
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import torch
from accelerate import Accelerator
from samples import job_of, last_weights, write_job
from transformers import AutoModelForCausalLM

from detour_trainer.events import TrainerError, explain
from detour_trainer.models import load_model, merge
from detour_trainer.train.checkpoints import committed, take_over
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


@pytest.mark.parametrize(("lost_after", "kept"), [(2, [2]), (5, [3, 5])])
def test_a_job_resumes_from_a_checkpoint_without_the_optimiser(
    tiny: Path, tmp_path: Path, lost_after: int, kept: list[int]
) -> None:
    job = job_of(tiny, lora={"rank": 4, "alpha": 8}, optimizerEvery=3, keepCheckpoints=1)
    run_job(write_job(tmp_path / "whole", job, batches=7))

    broken = write_job(tmp_path / "broken", job, batches=7)
    (broken / f"batches/{lost_after + 1:06d}.json").write_text("")
    with pytest.raises(TrainerError, match="cannot be read"):
        run_job(broken)
    assert [int(path.name) for path in committed(broken)] == kept
    assert not (committed(broken)[-1] / "trainer-state.pt").exists()
    run_job(write_job(broken, job, batches=7))
    expected = last_weights(tmp_path / "whole")
    torch.testing.assert_close(last_weights(broken), expected, atol=0, rtol=0)


def test_a_trainer_that_was_replaced_cannot_commit(tiny: Path, tmp_path: Path) -> None:
    write_job(tmp_path, job_of(tiny), batches=2, upto=1)
    with ThreadPoolExecutor(1) as pool:
        replaced = pool.submit(run_job, tmp_path)
        while not committed(tmp_path) and not replaced.done():
            time.sleep(0.01)
        take_over(tmp_path, Accelerator(cpu=True))
        write_job(tmp_path / "later", job_of(tiny), batches=2)
        (tmp_path / "later/batches/000002.json").rename(tmp_path / "batches/000002.json")
        with pytest.raises(TrainerError, match="taken over"):
            replaced.result(timeout=60)
    assert [path.name for path in committed(tmp_path)] == ["000001"]


def test_a_merged_adapter_loads_in_plain_transformers(tiny: Path, tmp_path: Path) -> None:
    job = job_of(tiny, lora={"rank": 4, "alpha": 8}, gradientCheckpointing=True)
    run_job(write_job(tmp_path, job, batches=2))
    adapter = str(committed(tmp_path)[-1])
    merge(adapter, tmp_path / "merged")

    ids = torch.tensor([[2, 3, 4, 5]])
    merged = AutoModelForCausalLM.from_pretrained(tmp_path / "merged")(ids).logits
    torch.testing.assert_close(merged, load_model(adapter, torch.float32)(ids).logits)
    assert not torch.allclose(merged, load_model(str(tiny), torch.float32)(ids).logits, atol=0.01)


def test_failures_are_explained_with_the_way_out() -> None:
    with pytest.raises(RuntimeError) as memory:
        torch.empty(2**60, dtype=torch.uint8)
    assert "trainer.microBatchTokens" in explain(memory.value)
    assert explain(OSError(28, "No space left on device")).startswith("the disk is full")
