import json
from typing import Any

import pytest
from real_templates import QWEN3, byte_tokenizer
from samples import TOOLS, conversation

from detour_trainer.chat import Chat
from detour_trainer.replies import read_hermes_reply
from detour_trainer.scratch import build_tokenizer

TEXT_ONLY = "{% for message in messages %}{{ message.content }}{% endfor %}"


CHATS = {
    "compact": lambda: Chat(build_tokenizer([conversation(seed) for seed in range(60)])),
    "qwen3": lambda: Chat(byte_tokenizer(QWEN3)),
    "qwen3 base": lambda: Chat(byte_tokenizer(QWEN3, "<|endoftext|>")),
    "qwen3 thinking": lambda: Chat(byte_tokenizer(QWEN3), thinking=True),
    "a template without tools": lambda: Chat(byte_tokenizer(TEXT_ONLY)),
    "no template": lambda: Chat(byte_tokenizer(None)),
}


def gist(message: dict[str, Any]) -> Any:
    calls = [call["function"] for call in message.get("tool_calls", [])]
    return message["content"], [(call["name"], json.loads(call["arguments"])) for call in calls]


@pytest.mark.parametrize("name", CHATS)
def test_the_mask_covers_each_reply_after_the_prompt_that_the_server_would_give(name: str) -> None:
    chat, talk = CHATS[name](), conversation(5)
    turns = []
    for sample in chat.samples(talk):
        mask = [*sample["mask"], 0]
        edges = [at for at in range(1, len(mask)) if mask[at] != mask[at - 1]]
        spans = zip(edges[::2], edges[1::2], strict=True)
        turns += [(sample["ids"][:start], sample["ids"][start:end]) for start, end in spans]

    written = [at for at, message in enumerate(talk["messages"]) if message["role"] == "assistant"]
    assert len(written) > 2
    for at, (prompt, completion) in zip(written, turns, strict=True):
        assert prompt == chat.prompt(talk["messages"][:at], TOOLS)
        assert completion[-1] == chat.end
        assert chat.tokenizer.decode(completion[-1:]) in ("<end>", "<|im_end|>")
        assert gist(chat.reply(completion[:-1], TOOLS)) == gist(talk["messages"][at])


def test_turns_share_one_sample_unless_the_template_rewrites_history() -> None:
    assert len(CHATS["compact"]().samples(conversation(5))) == 1
    assert len(CHATS["qwen3"]().samples(conversation(5))) > 1


def test_a_broken_call_stays_as_text_and_reasoning_is_set_apart() -> None:
    message = read_hermes_reply('<think>\nhm\n</think>\n<tool_call>{"name": </tool_call>')
    assert message == {
        "role": "assistant",
        "content": '<tool_call>{"name": </tool_call>',
        "reasoning_content": "hm",
    }
