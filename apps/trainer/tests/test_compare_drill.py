import operator
import random
import re
from pathlib import Path

import pytest
import torch
from samples import RUNTIME, job_of, last_weights, write_job

from detour_trainer.chat import Chat
from detour_trainer.events import TrainerError
from detour_trainer.models import load_tokenizer
from detour_trainer.train.compare_drill import comparisons
from detour_trainer.train.job import run_job

CLAUSE = re.compile(r"\w+ (\w+), (at least|at most|must be) (\w+), (fine|fails)")


def test_only_verdicts_are_trained_and_no_one_verdict_is_a_safe_guess(tiny: Path) -> None:
    tokenizer = load_tokenizer(str(tiny))
    rows = comparisons(Chat(tokenizer, RUNTIME).template, 601, random.Random(1))
    samples = [sample for row in rows for sample in row["samples"]]
    clauses = CLAUSE.findall("".join(tokenizer.decode(sample["ids"]) for sample in samples))
    assert len(clauses) == 601
    for value, relation, limit, verdict in clauses:
        order = {"at least": operator.ge, "at most": operator.le}.get(relation)
        assert (order(int(value), int(limit)) if order else value == limit) == (verdict == "fine")
    for relation in ("at least", "at most", "must be"):
        verdicts = [clause[3] for clause in clauses if clause[1] == relation]
        assert 0.3 < verdicts.count("fails") / len(verdicts) < 0.7

    trained = [
        token
        for sample in samples
        for token, asked in zip(sample["ids"], sample["mask"], strict=True)
        if asked
    ]
    assert tokenizer.decode(trained).split() == [clause[3] for clause in clauses]


def test_a_job_trains_on_the_same_drill_when_it_resumes(tiny: Path, tmp_path: Path) -> None:
    job = job_of(tiny, compareDrill=6)
    run_job(write_job(tmp_path / "whole", job, batches=3))
    run_job(write_job(tmp_path / "without", job_of(tiny), batches=3))
    expected = last_weights(tmp_path / "whole")
    without = last_weights(tmp_path / "without")
    assert not any(torch.equal(expected[name], without[name]) for name in expected)

    broken = write_job(tmp_path / "broken", job, batches=3)
    (broken / "batches/000002.json").write_text("")
    with pytest.raises(TrainerError, match="cannot be read"):
        run_job(broken)
    run_job(write_job(broken, job, batches=3))
    torch.testing.assert_close(last_weights(broken), expected, atol=0, rtol=0)
