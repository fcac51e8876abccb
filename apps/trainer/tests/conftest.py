import json
from pathlib import Path

import pytest
from samples import conversation, job_of, write_job

from detour_trainer.train.checkpoints import committed
from detour_trainer.train.job import run_job


@pytest.fixture(scope="session")
def tiny(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """A checkpoint that has half learnt the sample conversations."""
    folder = tmp_path_factory.mktemp("tiny")
    rows = [json.dumps(conversation(seed)) for seed in range(60)]
    (folder / "corpus.jsonl").write_text("\n".join(rows))
    shape = {"layers": 2, "width": 32, "heads": 2, "corpus": "corpus.jsonl"}
    run_job(write_job(folder, job_of(shape), batches=15))
    return committed(folder)[-1]
