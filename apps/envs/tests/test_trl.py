from pathlib import Path
from typing import Any
from urllib.error import URLError

import pytest
import torch
from detour_envs import Server
from detour_envs.trl import Environments
from programs import calls, turns_of
from real_templates import QWEN3, byte_tokenizer
from transformers import Qwen3Config, Qwen3ForCausalLM
from trl import GRPOConfig, GRPOTrainer

Json = dict[str, Any]
DONE = {"content": "Done."}


@pytest.fixture(autouse=True)
def _quiet(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("TRL_EXPERIMENTAL_SILENCE", "1")
    monkeypatch.setenv("HF_HUB_DISABLE_TELEMETRY", "1")


def written(message: Json) -> str:
    """A message as Qwen3 writes it."""
    made = [call["function"] for call in message.get("tool_calls", [])]
    bodies = [f'{{"name": "{call["name"]}", "arguments": {call["arguments"]}}}' for call in made]
    blocks = [f"<tool_call>\n{body}\n</tool_call>" for body in bodies]
    return "\n".join(blocks) or message["content"]


def trainer_for(
    kind: type[GRPOTrainer], detour: Environments, tokenizer: Any, out: Path, **settings: Any
) -> GRPOTrainer:
    torch.manual_seed(0)
    shape = {"num_attention_heads": 1, "num_key_value_heads": 1, "head_dim": 16, "hidden_size": 16}
    shape["max_position_embeddings"] = 200_000
    config = Qwen3Config(
        vocab_size=len(tokenizer), num_hidden_layers=1, intermediate_size=16, **shape
    )
    quick = {"use_cpu": True, "bf16": False, "save_strategy": "no"}
    return kind(
        Qwen3ForCausalLM(config),
        args=GRPOConfig(str(out), logging_steps=1, report_to="none", **quick, **settings),
        processing_class=tokenizer,
        train_dataset=detour.dataset,
        environment_factory=detour.factories,
        reward_funcs=detour.reward,
    )


class ScriptedTrainer(GRPOTrainer):
    """TRL's own templating, parsing, tool loop and advantages, on the test's replies."""

    def play(self, rows: list[Json], scripts: list[list[Json]]) -> tuple[list[Any], list[float]]:
        self.rounds = [
            [script[turn] for script in scripts if turn < len(script)]
            for turn in range(max(map(len, scripts)))
        ]
        self.shown: list[list[str]] = []
        self.model.train()
        advantages = self._generate_and_score_completions(rows)["advantages"].tolist()
        rewards = list(self._logs["rewards"]["reward"])[-len(rows) :]
        return [None if reward != reward else reward for reward in rewards], advantages

    def _generate_single_turn(self, prompt_ids: list[list[int]], *_: Any, **__: Any) -> Any:
        self.shown.append(self.processing_class.batch_decode(prompt_ids))
        replies = self.rounds.pop(0)
        texts = [written(reply) + reply.get("ending", "<|im_end|>") for reply in replies]
        return self.processing_class(texts)["input_ids"], None, None


def test_trl_shows_what_eval_shows_and_gets_its_rewards(
    server: Server, evaluated: list[Json], tmp_path: Path
) -> None:
    tokenizer = byte_tokenizer(QWEN3)
    detour = Environments(server, tokenizer)
    assert len(detour.factories) == 2
    settings = {"num_generations": 2, "max_completion_length": 100_000}
    trainer = trainer_for(ScriptedTrainer, detour, tokenizer, tmp_path, **settings)
    # TRL asks for one more reply after a call that ended the episode.
    scripts = [turns + [DONE] * ("tool_calls" in turns[-1]) for turns in map(turns_of, evaluated)]
    rewards, _ = trainer.play(list(detour.dataset), scripts)

    assert rewards == [episode["reward"] for episode in evaluated]
    for prompt, later, episode in zip(*trainer.shown[:2], evaluated, strict=True):
        opening = {"conversation": episode["messages"][:2], "tools": episode["tools"]}
        assert prompt == tokenizer.apply_chat_template(
            **opening, tokenize=False, add_generation_prompt=True
        )
        assert episode["messages"][3]["content"] in later


def test_an_error_is_left_out_of_its_group_and_a_message_is_one_turn(
    world: Path, tmp_path: Path, caplog: pytest.LogCaptureFixture
) -> None:
    tokenizer = byte_tokenizer(QWEN3)
    with Server(world=world) as server:
        detour = Environments(server, tokenizer, max_turns=2)
        settings = {"num_generations": 4, "scale_rewards": "none", "max_completion_length": 999}
        trainer = trainer_for(ScriptedTrainer, detour, tokenizer, tmp_path, **settings)
        rows = [detour.dataset[0]] * 4
        scripts = [
            [calls("look", "look", "switch"), DONE],
            [calls("look"), calls("look"), calls("switch"), DONE],
            [calls("switch"), calls("reset"), DONE],
            [{"content": "I will", "ending": ""}],
        ]
        rewards, advantages = trainer.play(rows, scripts)
        assert rewards == [1, 0, None, 0]
        assert advantages == pytest.approx([2 / 3, -1 / 3, 0, -1 / 3])
        assert "the fuse box is offline" in caplog.text
        assert trainer._metrics["train"]["detour/errors"] == [0.25]
        reasons = [one.play._episode.grade["stopReason"] for one in trainer.environments[1::2]]
        assert reasons == ["turn_limit", "truncated"]

        # The tool's result does not fit, so TRL ends the rollout at its call.
        trainer.max_completion_length = 80
        rewards, _ = trainer.play(rows, [[calls("switch")], [calls("look")]] * 2)
        assert rewards == [1, 0, 1, 0]
    with pytest.raises(URLError):
        trainer.play(rows, scripts)


def test_grpo_teaches_a_random_model_to_make_the_call(world: Path, tmp_path: Path) -> None:
    tokenizer = byte_tokenizer(QWEN3)
    # A random model would never spell out a call, so each is one token, and all else is barred.
    moves = [written(calls(tool)) for tool in ("switch", "look")]
    tokenizer.add_tokens(moves)
    allowed = tokenizer.convert_tokens_to_ids([*moves, "<|im_end|>"])
    barred = [token for token in range(len(tokenizer)) if token not in allowed]
    with Server(world=world) as server:
        detour = Environments(server, tokenizer)
        trainer = trainer_for(
            GRPOTrainer,
            detour,
            tokenizer,
            tmp_path,
            max_steps=4,
            learning_rate=0.02,
            max_completion_length=8,
            generation_kwargs={"suppress_tokens": barred},
        )
        tools = server.reset("light").tools
        opening = {"tools": tools, "add_generation_prompt": True, "return_tensors": "pt"}
        prompt = tokenizer.apply_chat_template(detour.dataset[0]["prompt"], **opening)

        def chance_to_switch() -> float:
            with torch.no_grad():
                return trainer.model(**prompt).logits[0, -1, allowed].softmax(0)[0].item()

        before = chance_to_switch()
        trainer.train()

    first = trainer.state.log_history[0]
    assert 0 < first["reward"] < 1
    assert first["grad_norm"] > 0
    assert chance_to_switch() > before + 0.05
