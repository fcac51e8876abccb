import json
import re
from pathlib import Path
from typing import Any

import pytest
from real_templates import QWEN3, byte_tokenizer, real_template
from samples import TOOLS, conversation

from detour_trainer.chat import Chat
from detour_trainer.events import TrainerError
from detour_trainer.models import load_tokenizer
from detour_trainer.replies import read_compact_reply, read_tagged_reply
from detour_trainer.scratch import build_tokenizer
from detour_trainer.template import QUESTION, SHORT_TEMPLATE

TEXT_ONLY = "{% for message in messages %}{{ message.content }}{% endfor %}"


CHATS = {
    "compact": lambda: Chat(build_tokenizer([conversation(seed) for seed in range(60)])),
    "qwen3": lambda: Chat(byte_tokenizer(QWEN3)),
    "qwen3 base": lambda: Chat(byte_tokenizer(QWEN3, "<|endoftext|>")),
    "qwen3 thinking": lambda: Chat(byte_tokenizer(QWEN3), thinking=True),
    "qwen3 rewriting": lambda: Chat(byte_tokenizer(QWEN3), rewrites=True),
    "qwen2.5": lambda: Chat(byte_tokenizer(real_template("qwen2_5"))),
    "qwen3.5": lambda: Chat(byte_tokenizer(real_template("qwen3_5_think"))),
    "qwen3.5 thinking": lambda: Chat(byte_tokenizer(real_template("qwen3_5_think")), True),
    "qwen3-coder": lambda: Chat(byte_tokenizer(real_template("qwen3_coder"))),
    "a template without tools": lambda: Chat(byte_tokenizer(TEXT_ONLY)),
    "short": lambda: Chat(byte_tokenizer(QWEN3), template="short"),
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


@pytest.mark.parametrize("name", CHATS)
def test_an_episode_is_one_sample_unless_the_template_is_to_rewrite_it(name: str) -> None:
    assert (len(CHATS[name]().samples(conversation(5))) == 1) == (name != "qwen3 rewriting")


@pytest.mark.parametrize("name", ["compact", "qwen3", "qwen2.5", "qwen3-coder", "short"])
def test_a_prompt_is_the_templates_own_but_for_the_thoughts_that_it_would_drop(name: str) -> None:
    chat, talk = CHATS[name](), conversation(5)["messages"]
    twice = {**talk[2], "content": "Two", "tool_calls": talk[2]["tool_calls"] * 2}
    messages = [*talk, {"role": "user", "content": "More"}, twice, talk[3], talk[3]]
    whole = chat.template.encode(chat.template.render(messages, TOOLS, True))
    found, expected = map(chat.tokenizer.decode, (chat.prompt(messages, TOOLS), whole))
    blank = "<think>\n\n</think>\n\n"
    assert found.replace(blank, "") == expected.replace(blank, "")


def test_a_teachers_thoughts_are_learnt_only_with_thinking_on() -> None:
    talk = conversation(5)
    talk["messages"][2]["reasoning_content"] = "Hmm"
    for name, learnt in (("qwen3", False), ("qwen3 thinking", True)):
        chat = CHATS[name]()
        assert ("Hmm" in chat.tokenizer.decode(chat.samples(talk)[0]["ids"])) == learnt


def test_sampled_ids_stand_for_a_reply_unless_it_was_edited() -> None:
    chat, opening = CHATS["qwen3"](), conversation(5)["messages"][:2]
    ids = chat.template.encode(" Yes \n<|im_end|>")

    def prompt(**fields: Any) -> list[int]:
        return chat.prompt([*opening, {"role": "assistant", **fields}, opening[1]], TOOLS)

    before = chat.prompt(opening, TOOLS) + ids
    assert prompt(content="Yes", token_ids=ids)[: len(before)] == before
    assert prompt(content="No", token_ids=ids) == prompt(content="No")
    assert prompt(content="Yes", token_ids=[10**6, *ids]) == prompt(content="Yes")


@pytest.mark.parametrize("name", ["glm4moe", "llama3_1"])
def test_calls_in_another_form_are_unreadable_until_a_template_is_named(name: str) -> None:
    assert not Chat(byte_tokenizer(real_template(name))).readable
    assert Chat(byte_tokenizer(real_template(name)), template="tools").readable


def test_a_named_template_is_used_or_refused_with_its_name(tmp_path: Path) -> None:
    path = tmp_path / "mine.jinja"
    path.write_text(QWEN3)
    assert Chat(byte_tokenizer(None), template=str(path)).tokenizer.chat_template == QWEN3
    for text, fault in ((TEXT_ONLY, "does not show"), ("{% if", "cannot be used")):
        path.write_text(text)
        with pytest.raises(TrainerError, match=f"mine.jinja {fault}"):
            Chat(byte_tokenizer(QWEN3), template=str(path))


@pytest.mark.parametrize("name", ["qwen3.5", "qwen3-coder"])
def test_xml_arguments_get_their_types_from_the_schema(name: str) -> None:
    text, optional = {"type": "string"}, {"anyOf": [{"type": "string"}, {"type": "null"}]}
    cases = {
        "code": (text, "12"),
        "word": (text, "True"),
        "note": (text, ' "two"\nlines\n'),
        "empty": (text, ""),
        "choice": ({"enum": ["1", "2"]}, "1"),
        "given": (optional, "7"),
        "absent": (optional, None),
        "count": ({"type": "integer"}, 12),
        "sure": ({"type": "boolean"}, False),
        "stops": ({"type": "array"}, ["a", {"b": True}]),
    }
    fields = {key: schema for key, (schema, _) in cases.items()}
    tools = [{"type": "function", "function": {"name": "f", "parameters": {"properties": fields}}}]
    call = {"name": "f", "arguments": json.dumps({key: value for key, (_, value) in cases.items()})}
    message = {"role": "assistant", "content": "So", "tool_calls": [{"function": call}] * 2}
    chat = CHATS[name]()
    written = chat.template.reply_text(message).removesuffix("<|im_end|>")
    assert chat.readable
    assert gist(read_tagged_reply(written, tools)) == gist(message)
    assert "tool_calls" not in read_tagged_reply(written.replace("</parameter>", ""), tools)


def test_a_short_reply_holds_text_and_calls() -> None:
    chat, call = CHATS["short"](), conversation(5)["messages"][2]["tool_calls"][0]
    message = {"role": "assistant", "content": 'So:\nfind {"to": }', "tool_calls": [call] * 2}
    ids = chat.template.encode(chat.template.reply_text(message))
    assert gist(chat.reply(ids[:-1], TOOLS)) == gist(message)


def test_short_gives_a_tools_purpose_before_its_name() -> None:
    bare = {"type": "function", "function": {"name": "wait"}}
    shown = CHATS["short"]().template.render([QUESTION], [*TOOLS, bare], True)
    assert re.search(r"\n# Find seats\.\nfind_seats\(.+\)\nwait\(\)\nuser", shown)


def test_a_stored_policy_keeps_the_version_of_short_that_it_learnt(tmp_path: Path) -> None:
    byte_tokenizer(SHORT_TEMPLATE.replace("To use a tool", "As I learnt")).save_pretrained(tmp_path)

    def shown(name: str) -> str:
        chat = Chat(load_tokenizer(str(tmp_path)), template=name)
        return chat.template.render([QUESTION], TOOLS, True)

    assert "As I learnt" in shown("short")
    assert "As I learnt" not in shown("tools")


def test_a_broken_call_stays_as_text_and_reasoning_is_set_apart() -> None:
    message = read_tagged_reply('<think>\nhm\n</think>\n<tool_call>{"name": </tool_call>', [])
    assert message == {
        "role": "assistant",
        "content": '<tool_call>{"name": </tool_call>',
        "reasoning_content": "hm",
    }


def test_the_tiny_policy_writes_an_object_and_it_is_read_back() -> None:
    fields = {
        "flights": {"type": "array", "items": {"type": "string"}},
        "at": {"type": "string"},
        "total": {"type": "number"},
    }
    parameters = {"properties": {"facts": {"properties": fields}, "message": {"type": "string"}}}
    tools = [{"type": "function", "function": {"name": "f", "parameters": parameters}}]
    facts = {"flights": ["F1", "F2"], "at": "2027-03-04 14:30", "total": 412}
    call = {"name": "f", "arguments": json.dumps({"facts": facts, "message": "Booked"})}
    message = {"role": "assistant", "content": "So", "tool_calls": [{"function": call}]}
    chat = Chat(build_tokenizer([{"messages": [message], "tools": tools}]))
    written = chat.tokenizer.decode(chat.template.encode(chat.template.reply_text(message))[:-1])
    assert gist(read_compact_reply(written, tools)) == gist(message)
