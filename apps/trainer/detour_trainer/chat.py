"""
Between messages and tokens, in one way for training and for sampling.

An episode is one sequence: each prompt is the one before, the reply, and what answered it. Left to
itself, a template may rewrite earlier turns (Qwen3 drops their thoughts), and then every turn is a
sequence of its own.
"""

import json
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import Any

from .protocol import Conversation, Message, Runtime, Sample, Tool
from .replies import read_compact_reply, read_short_reply, read_tagged_reply
from .template import PROBE, Template, arguments_of

# A reply's field for the ids that were sampled. Its text may have several spellings in tokens.
SAMPLED = "token_ids"
# By how a template begins. A stored policy has the template that it was trained with.
OWN_READERS = {
    "{#- For models from random weights.": read_compact_reply,
    "{#- For small pretrained models,": read_short_reply,
}
# Every request repeats its episode's earlier parts.
CACHED_OPENINGS, CACHED_PARTS = 512, 4096


def chat_of(tokenizer: Any, runtime: Runtime) -> "Chat":
    rewrites = runtime.get("history") == "template"
    return Chat(tokenizer, runtime["thinking"], runtime.get("template"), rewrites)


class Chat:
    def __init__(
        self,
        tokenizer: Any,
        thinking: bool = False,
        template: str | None = None,
        rewrites: bool = False,
    ) -> None:
        self.tokenizer = tokenizer
        self.template = Template(tokenizer, thinking, template)
        self.end = self.template.end
        # A tokenizer may hold several templates by name.
        begins = str(tokenizer.chat_template).startswith
        readers = (read for opening, read in OWN_READERS.items() if begins(opening))
        self._read = next(readers, read_tagged_reply)
        probed = read_tagged_reply(self.template.probe(), [])
        self.readable = self._read is not read_tagged_reply or calls_of(probed) == calls_of(PROBE)
        self.extends = not rewrites and self.template.has_parts()
        self._vocabulary = len(tokenizer)
        self._opening = lru_cache(CACHED_OPENINGS)(self._encode_opening)
        self._reply = lru_cache(CACHED_PARTS)(self._encode_reply)
        self._answer = lru_cache(CACHED_PARTS)(self._encode_answer)

    def prompt(self, messages: list[Message], tools: list[Tool]) -> list[int]:
        if not self.extends:
            return self.template.encode(self.template.render(messages, tools, True))
        return [token for ids, _ in self._parts(messages, tools) for token in ids]

    def reply(self, ids: list[int], tools: list[Tool]) -> Message:
        text = self.tokenizer.backend_tokenizer.decode(ids, skip_special_tokens=False)
        return self._read(text, tools)

    def samples(self, conversation: Conversation) -> list[Sample]:
        """The conversation as the policy would have met it, masked to what the assistant wrote."""
        messages, tools = conversation["messages"], conversation["tools"]
        if not self.extends:
            return self._rewritten_samples(messages, tools)
        parts = list(self._parts(messages, tools))[:-1]
        ids = [token for part, _ in parts for token in part]
        mask = [int(written) for part, written in parts for _ in part]
        return [{"ids": ids, "mask": mask}] if parts else []

    def _parts(
        self, messages: list[Message], tools: list[Tool]
    ) -> Iterator[tuple[list[int], bool]]:
        """The ids of each part of a prompt, and whether the policy wrote them."""
        turns = [*reply_places(messages), len(messages)]
        yield self._opening(json.dumps([messages[: turns[0]], tools])), False
        for at, following in pairwise(turns):
            reply = messages[at]
            yield self._sampled(reply, tools) or self._reply(json.dumps(reply)), True
            yield self._answer(json.dumps(messages[at:following])), False

    def _rewritten_samples(self, messages: list[Message], tools: list[Tool]) -> list[Sample]:
        """Turns share a sample only while each prompt extends the turn before."""
        samples: list[Sample] = []
        for at in reply_places(messages):
            prompt, reply = self.prompt(messages[:at], tools), self._reply(json.dumps(messages[at]))
            joins = samples and prompt[: len(samples[-1]["ids"])] == samples[-1]["ids"]
            before = samples.pop()["mask"] if joins else []
            mask = before + [0] * (len(prompt) - len(before)) + [1] * len(reply)
            samples.append({"ids": prompt + reply, "mask": mask})
        return samples

    def _sampled(self, reply: Message, tools: list[Tool]) -> list[int] | None:
        """The ids that a reply carries, unless it has been edited since."""
        ids = reply.get(SAMPLED)
        if not ids or not all(type(one) is int and 0 <= one < self._vocabulary for one in ids):
            return None
        read = self.reply(ids[:-1], tools)
        same_text = (read["content"] or "") == (reply.get("content") or "")
        if not same_text or calls_of(read) != calls_of(reply):
            return None
        # A model may have more than one stop token.
        return [*ids] if ids[-1] == self.end else [*ids, self.end]

    def _encode_opening(self, given: str) -> list[int]:
        messages, tools = json.loads(given)
        return self.template.encode(self.template.render(messages, tools, True))

    def _encode_reply(self, given: str) -> list[int]:
        return self.template.encode_part(self.template.reply_text(json.loads(given)))

    def _encode_answer(self, given: str) -> list[int]:
        reply, *answers = json.loads(given)
        return self.template.encode_part(self.template.answer_text(reply, answers))


def reply_places(messages: list[Message]) -> list[int]:
    """A greeting before the user's first message is a part of the prompt."""
    roles = [message["role"] for message in messages]
    first = roles.index("user") if "user" in roles else 0
    return [at for at, role in enumerate(roles) if role == "assistant" and at > first]


def calls_of(message: Message) -> list[tuple[str, Any]]:
    calls = message.get("tool_calls") or []
    return [(call["function"]["name"], arguments_of(call)) for call in calls]
