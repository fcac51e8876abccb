"""Between messages and tokens, in one way for training and for sampling."""

import json
from pathlib import Path
from typing import Any

from .events import TrainerError
from .protocol import Conversation, Message, Sample, Tool
from .replies import read_compact_reply, read_hermes_reply

TEMPLATES = Path(__file__).parent / "templates"
COMPACT_TEMPLATE = (TEMPLATES / "compact.jinja").read_text(encoding="utf-8")
TOOLS_TEMPLATE = (TEMPLATES / "tools.jinja").read_text(encoding="utf-8")

PROBE_NAME = "probe_tool"
PROBE: list[Message] = [
    {"role": "user", "content": "?"},
    {
        "role": "assistant",
        "tool_calls": [
            {"id": "call00001", "type": "function", "function": {"name": PROBE_NAME}},
        ],
    },
]


def template_form(message: Message) -> Message:
    """Templates take arguments as objects, where the chat API sends them as JSON text."""
    shaped = {**message, "content": message.get("content") or ""}
    if "reasoning" in message:
        shaped.setdefault("reasoning_content", message["reasoning"])
    if message.get("tool_calls"):
        shaped["tool_calls"] = [
            {**call, "function": {**call["function"], "arguments": arguments_of(call)}}
            for call in message["tool_calls"]
        ]
    return shaped


def arguments_of(call: dict[str, Any]) -> Any:
    arguments = call["function"].get("arguments") or {}
    return json.loads(arguments) if isinstance(arguments, str) else arguments


class Chat:
    """A tokenizer and its chat template. One that cannot show a tool call is given ours."""

    def __init__(self, tokenizer: Any, thinking: bool = False) -> None:
        self.tokenizer = tokenizer
        self.thinking = thinking
        probe = [template_form(message) for message in PROBE]
        if not tokenizer.chat_template or PROBE_NAME not in self._render(probe, [], False):
            tokenizer.chat_template = TOOLS_TEMPLATE
        self.compact = tokenizer.chat_template == COMPACT_TEMPLATE
        self.readable = self.compact or "<tool_call>" in self._render(probe, [], False)
        self.end = self._end_of_turn()

    def prompt(self, messages: list[Message], tools: list[Tool]) -> list[int]:
        text = self._render([template_form(message) for message in messages], tools, True)
        ids: list[int] = self._encode(text).ids
        return ids

    def reply(self, ids: list[int], tools: list[Tool]) -> Message:
        text = self.tokenizer.backend_tokenizer.decode(ids, skip_special_tokens=False)
        return read_compact_reply(text, tools) if self.compact else read_hermes_reply(text)

    def samples(self, conversation: Conversation) -> list[Sample]:
        """
        The conversation as the policy would have met it, masked to what the assistant wrote.

        Turns share a sample while each prompt extends the turn before. Some templates rewrite
        the history (Qwen3 drops earlier reasoning), and there a new sample starts.
        """
        messages = [template_form(message) for message in conversation["messages"]]
        tools = conversation["tools"]
        pieces: list[tuple[str, list[range]]] = []
        for index, message in enumerate(messages):
            if message["role"] != "assistant":
                continue
            prompt = self._render(messages[:index], tools, True)
            text = self._through_turn(prompt, self._render(messages[: index + 1], tools, False))
            spans = pieces.pop()[1] if pieces and prompt.startswith(pieces[-1][0]) else []
            pieces.append((text, [*spans, range(len(prompt), len(text))]))
        return [self._masked(text, spans) for text, spans in pieces]

    def _end_of_turn(self) -> int:
        """The token that closes a reply. In a base model, it is not the end of the text."""
        text = self._render([PROBE[0], {"role": "assistant", "content": PROBE_NAME}], [], False)
        special = self.tokenizer.added_tokens_decoder
        after = self._encode(text.rpartition(PROBE_NAME)[2]).ids
        return int(
            next((token for token in after if token in special), self.tokenizer.eos_token_id)
        )

    def _through_turn(self, prompt: str, whole: str) -> str:
        if not whole.startswith(prompt):
            raise TrainerError(
                "the chat template shows a finished turn after another prompt than it samples "
                "from, so the assistant's tokens cannot be told apart. Check policy.thinking."
            )
        # Sampling stops at the end token, so what the template adds after it is not the policy's.
        before, end, _ = whole[len(prompt) :].rpartition(self.tokenizer.decode([self.end]))
        return prompt + before + end if end else whole

    def _masked(self, text: str, spans: list[range]) -> Sample:
        encoding = self._encode(text)
        written = {position for span in spans for position in span}
        mask = [int(max(start, end - 1) in written) for start, end in encoding.offsets]
        return {"ids": encoding.ids, "mask": mask}

    def _encode(self, text: str) -> Any:
        return self.tokenizer.backend_tokenizer.encode(text, add_special_tokens=False)

    def _render(self, messages: list[Message], tools: list[Tool], open_turn: bool) -> str:
        text: str = self.tokenizer.apply_chat_template(
            messages,
            tools=tools or None,
            add_generation_prompt=open_turn,
            tokenize=False,
            enable_thinking=self.thinking,
        )
        return text
