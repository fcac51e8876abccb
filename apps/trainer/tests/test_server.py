import json
import random
import threading
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import pytest
import torch
from samples import RUNTIME, TOOLS, conversation
from transformers import AutoConfig, AutoModelForCausalLM

from detour_trainer.events import TrainerError
from detour_trainer.models import load_model
from detour_trainer.serve.engine import Engine, Generation, like_lengths
from detour_trainer.serve.server import open_server, read_access

KEY = "sixteen-characters"


@pytest.fixture
def port(tiny: Path, monkeypatch: pytest.MonkeyPatch) -> int:
    monkeypatch.setenv("DETOUR_SERVER_KEY", KEY)
    monkeypatch.setenv("DETOUR_LOAD_KEY", "load")
    # Fewer slots than requests, so that they queue and evict one another.
    engine, url = open_server(str(tiny), "v1", RUNTIME, slots=5, port=0)
    threading.Thread(target=engine.run, daemon=True).start()
    return urlsplit(url).port


def post(port: int, path: str, body: Any, key: str = KEY) -> tuple[int, Any]:
    connection = HTTPConnection("127.0.0.1", port, timeout=300)
    connection.request("POST", f"/v1/{path}", json.dumps(body), {"Authorization": f"Bearer {key}"})
    response = connection.getresponse()
    return response.status, json.loads(response.read())


def ask(port: int, seed: int, length: int = 2, **changes: Any) -> Any:
    body = {"model": "policy", "messages": conversation(seed)["messages"][:length], "tools": TOOLS}
    sampling = {"seed": seed, "max_tokens": 12, "logprobs": True, "return_token_ids": True}
    return post(port, "chat/completions", {**body, **sampling, **changes})[1]


def assert_sampled_by(model: Any, prompt: list[int], ids: list[int], logprobs: list[float]) -> None:
    """Against one plain forward pass, with no cache, padding or mask of ours."""
    logits = model(torch.tensor([prompt + ids])).logits[0, len(prompt) - 1 : -1]
    expected = logits.log_softmax(1)[range(len(ids)), ids]
    assert logprobs == pytest.approx(expected.tolist(), abs=1e-4)


def assert_reply_from(source: Path, reply: Any) -> None:
    [choice] = reply["choices"]
    logprobs = [token["logprob"] for token in choice["logprobs"]["content"]]
    model = load_model(str(source), torch.float32)
    assert_sampled_by(model, reply["prompt_token_ids"], choice["token_ids"], logprobs)


def test_batched_and_cached_logprobs_are_the_models_own(tiny: Path, port: int) -> None:
    def episode(seed: int) -> list[Any]:
        return [ask(port, seed, length, temperature=0.7) for length in (2, 4)]

    with ThreadPoolExecutor(12) as pool:
        episodes = list(pool.map(episode, range(12)))
    for first, second in episodes:
        assert_reply_from(tiny, first)
        assert_reply_from(tiny, second)
    alone = episode(3)
    assert [reply["choices"][0]["token_ids"] for reply in alone] == [
        reply["choices"][0]["token_ids"] for reply in episodes[3]
    ]
    reused = alone[1]["usage"]["prompt_tokens_details"]["cached_tokens"]
    assert reused >= alone[0]["usage"]["prompt_tokens"]


@pytest.mark.parametrize("family", ["gpt2", "qwen3", "gemma2"])
def test_other_architectures_sample_from_their_own_logprobs(family: str, tmp_path: Path) -> None:
    shape = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 4}
    more = {"num_key_value_heads": 2, "intermediate_size": 32, "initializer_range": 0.3}
    model = AutoModelForCausalLM.from_config(
        AutoConfig.for_model(family, vocab_size=50, bos_token_id=1, eos_token_id=1, **shape, **more)
    )
    model.save_pretrained(tmp_path)
    engine = Engine(str(tmp_path), "v1", RUNTIME, slots=2, end=1)
    prompts = [[2 + at % 40 for at in range(length)] for length in (3, 250, 9, 300)]
    requests = [Generation(prompt, 10, 1.0, random.Random(1)) for prompt in prompts]
    for request in requests:
        engine.inbox.put(request)
    threading.Thread(target=engine.run, daemon=True).start()
    for request in requests:
        request.done.result(timeout=60)
        plain = load_model(str(tmp_path), torch.float32)
        assert_sampled_by(plain, request.prompt, request.ids, request.logprobs)


def test_new_weights_answer_under_their_name_and_reuse_no_cache(tiny: Path, port: int) -> None:
    assert ask(port, 1)["model"] == "v1"
    untrained = tiny.with_name("000000")
    assert post(port, "load_weights", {"name": "v0", "path": str(untrained)}, "load")[0] == 200
    reply = ask(port, 1)
    assert reply["model"] == "v0"
    assert_reply_from(untrained, reply)


def test_bad_requests_are_refused_and_the_server_goes_on(port: int, tmp_path: Path) -> None:
    long = [{"role": "user", "content": "seats " * 700}]
    assert "maximum context length" in ask(port, 1, messages=long)["error"]["message"]
    assert "malformed" in ask(port, 1, messages=[3])["error"]["message"]
    assert "stream" in ask(port, 1, stream=True)["error"]["message"]
    assert ask(port, 1, model="other")["error"]["code"] == 404
    assert post(port, "load_weights", {"name": "v2", "path": str(tmp_path)}, "load")[0] == 400
    assert ask(port, 1, max_tokens=1)["choices"][0]["finish_reason"] == "length"


def test_sampling_needs_the_key_and_loading_needs_another(port: int) -> None:
    assert post(port, "chat/completions", {}, key="wrong")[0] == 401
    assert post(port, "load_weights", {}, key=KEY)[0] == 401


@pytest.mark.parametrize(("key", "advice"), [("", "needs a password"), ("short", "16 characters")])
def test_only_loopback_goes_without_a_key(
    monkeypatch: pytest.MonkeyPatch, key: str, advice: str
) -> None:
    monkeypatch.setenv("DETOUR_SERVER_HOST", "0.0.0.0")
    monkeypatch.setenv("DETOUR_SERVER_KEY", key)
    with pytest.raises(TrainerError, match=advice):
        read_access()


@pytest.mark.parametrize(
    ("key", "headers", "status"),
    [
        ("", {"Host": "LocalHost:8000"}, 200),
        ("", {"Host": "[::1]:8000", "Origin": "http://[::1]:8000"}, 200),
        ("", {"Host": "page.example:8000"}, 403),
        ("", {"Host": "127.0.0.1.page.example"}, 403),
        ("", {"Origin": "https://page.example"}, 403),
        ("", {"Origin": "null"}, 403),
        (KEY, {"Host": "gpu-host:8000"}, 200),
        (KEY, {"Host": "gpu-host:8000", "Origin": "https://page.example"}, 403),
    ],
)
def test_web_pages_are_turned_away(
    tiny: Path, monkeypatch: pytest.MonkeyPatch, key: str, headers: dict[str, str], status: int
) -> None:
    monkeypatch.setenv("DETOUR_SERVER_KEY", key)
    _, url = open_server(str(tiny), "v1", RUNTIME, slots=1, port=0)
    connection = HTTPConnection("127.0.0.1", urlsplit(url).port, timeout=60)
    connection.request("GET", "/v1/models", headers={"Authorization": f"Bearer {key}", **headers})
    assert connection.getresponse().status == status


def test_a_long_sequence_does_not_share_a_pass_with_many_short_ones() -> None:
    def decoding(held: int) -> Generation:
        return Generation([0] * held, 9, 0, random.Random(), ids=[1], held=held)

    groups = like_lengths([decoding(held) for held in (300, 9000, 310, 290)])
    assert [[request.held for request in group] for group in groups] == [[9000], [310, 300, 290]]
