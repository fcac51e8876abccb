import json
from pathlib import Path

import pytest
import torch
from samples import TOOLS, conversation, job_of, last_weights, write_job
from tokenizers import Tokenizer, models, pre_tokenizers
from transformers import PreTrainedTokenizerFast

from detour_trainer.chat import Chat, calls_of
from detour_trainer.scratch import build_model, build_tokenizer
from detour_trainer.train.copy_drill import drill
from detour_trainer.train.job import run_job
from detour_trainer.train.muon import Muon

SHAPE = {"layers": 2, "width": 48, "heads": 3, "corpus": "corpus.jsonl"}


def with_corpus(folder: Path) -> Path:
    folder.mkdir(exist_ok=True)
    (folder / "corpus.jsonl").write_text("\n".join(json.dumps(conversation(n)) for n in range(20)))
    return folder


@pytest.mark.parametrize(
    "value",
    [
        "place:1275004-0-35",
        "2031-12-09 07:05",
        "St. John's, NL",
        "乌鲁木齐",
        "a_b@c.io",
        "Åre (SE)",
    ],
)
def test_it_can_write_a_value_that_it_never_met(value: str) -> None:
    chat = Chat(build_tokenizer([conversation(seed) for seed in range(60)]))
    call = {"name": "find_seats", "arguments": json.dumps({"to": value, "seats": 417})}
    message = {"role": "assistant", "tool_calls": [{"function": call}]}
    ids = chat.template.encode_part(chat.template.reply_text(message))
    assert calls_of(chat.reply(ids[:-1], TOOLS)) == calls_of(message)


def test_a_stored_policy_of_whole_words_is_still_read() -> None:
    words = ["<unk>", "<end>", "find_seats(", "to=", "Oslo"]
    backend = Tokenizer(models.WordLevel({word: at for at, word in enumerate(words)}, "<unk>"))
    backend.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    template = (
        "{#- For models from random weights. Another wording. -#}{% for one in messages %}"
        "{{ one.content }} {{ one.tool_calls }}{{ '<end>' if one.role == 'assistant' }}{% endfor %}"
    )
    stored = PreTrainedTokenizerFast(
        tokenizer_object=backend, eos_token="<end>", chat_template=template
    )
    assert calls_of(Chat(stored).reply([2, 3, 4], TOOLS)) == [("find_seats", {"to": "Oslo"})]


def test_each_head_of_a_new_models_first_layer_looks_one_token_further_back(tmp_path: Path) -> None:
    torch.manual_seed(1)
    model, _ = build_model({**SHAPE, "width": 96}, with_corpus(tmp_path), 600)
    model.set_attn_implementation("eager")
    [[first], _] = model(torch.randint(200, (1, 300)), output_attentions=True).attentions
    distances = torch.arange(300) - first.argmax(2)
    assert [int(head[10:].mode().values) for head in distances] == [1, 2, 3]


def test_muon_takes_the_steps_of_pytorchs_own() -> None:
    torch.manual_seed(1)
    start = [torch.randn(shape) for shape in ((24, 24), (48, 24), (24, 48))]
    ours, theirs = ([torch.nn.Parameter(one.clone()) for one in start] for _ in range(2))
    optimizers = [
        Muon(ours, 0.1),
        torch.optim.Muon(theirs, momentum=0.9, weight_decay=0.1, adjust_lr_fn="match_rms_adamw"),
    ]
    for _ in range(3):
        for one, other in zip(ours, theirs, strict=True):
            one.grad = torch.randn_like(one)
            other.grad = one.grad.clone()
        for optimizer in optimizers:
            optimizer.param_groups[0]["lr"] = 0.01
            optimizer.step()
    for one, other, was in zip(ours, theirs, start, strict=True):
        assert (one - other).norm() < 0.05 * (other - was).norm()


def test_a_job_with_muon_resumes_to_the_same_weights(tmp_path: Path) -> None:
    job = job_of(SHAPE, optimizer="muon")
    run_job(write_job(with_corpus(tmp_path / "whole"), job, batches=3))
    run_job(write_job(with_corpus(tmp_path / "halted"), job, batches=2))
    run_job(write_job(tmp_path / "halted", job, batches=3))
    torch.testing.assert_close(last_weights(tmp_path / "halted"), last_weights(tmp_path / "whole"))


def test_the_drill_teaches_it_to_copy_a_sequence_that_it_never_met(tmp_path: Path) -> None:
    torch.manual_seed(1)
    torch.set_num_threads(1)
    model, _ = build_model({**SHAPE, "width": 96}, with_corpus(tmp_path), 600)
    ids = torch.randperm(250)[:40].repeat(2)

    def copied() -> float:
        return float((model(ids[None]).logits[0, 41:-1].argmax(1) == ids[42:]).float().mean())

    assert copied() < 0.2
    drill(model, 120)
    assert copied() > 0.7
