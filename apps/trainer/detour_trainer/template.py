"""A tokenizer's chat template: the text and the ids of a conversation, or of one part of it."""

import json
from pathlib import Path
from typing import Any

from jinja2 import TemplateError

from .events import TrainerError
from .protocol import Message, Tool

TEMPLATES = Path(__file__).parent / "templates"
COMPACT_TEMPLATE = (TEMPLATES / "compact.jinja").read_text(encoding="utf-8")
TOOLS_TEMPLATE = (TEMPLATES / "tools.jinja").read_text(encoding="utf-8")
SHORT_TEMPLATE = (TEMPLATES / "short.jinja").read_text(encoding="utf-8")
NAMED = {"tools": TOOLS_TEMPLATE, "short": SHORT_TEMPLATE}

# Stands for all that came before a part. No template treats its last turn as old.
QUESTION: Message = {"role": "user", "content": "?"}
PROBE_NAME = "probe_tool"
PROBE_CALL = {"name": PROBE_NAME, "arguments": json.dumps({"seats": 2})}
PROBE: Message = {
    "role": "assistant",
    "tool_calls": [{"id": "call00001", "type": "function", "function": PROBE_CALL}],
}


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


def title(template: str) -> str:
    return template.partition("\n")[0]


class Template:
    """`name` is in `NAMED`, or is a Jinja file. Without it, one that shows no calls gets ours."""

    def __init__(self, tokenizer: Any, thinking: bool, name: str | None) -> None:
        self.tokenizer, self.thinking = tokenizer, thinking
        if name is not None:
            self._adopt(name)
        elif not tokenizer.chat_template or PROBE_NAME not in self.probe():
            tokenizer.chat_template = TOOLS_TEMPLATE
        self.end = self._end_of_turn()
        self.end_text: str = tokenizer.backend_tokenizer.decode([self.end], False)
        self.opening = self.render([QUESTION], [], True)

    def probe(self) -> str:
        return self.render([QUESTION, PROBE], [], False)

    def render(self, messages: list[Message], tools: list[Tool], open_turn: bool) -> str:
        text: str = self.tokenizer.apply_chat_template(
            [template_form(message) for message in messages],
            tools=tools or None,
            add_generation_prompt=open_turn,
            tokenize=False,
            enable_thinking=self.thinking,
        )
        return text

    def reply_text(self, reply: Message) -> str:
        """What the policy would have written, up to its end token."""
        # With thinking off, the prompt leaves no room for a thought.
        for message in (reply, {**reply, "reasoning_content": ""}):
            whole = self.render([QUESTION, message], [], False)
            if whole.startswith(self.opening):
                # Sampling stops there, so what the template adds after it is not the policy's.
                before, end, rest = whole[len(self.opening) :].rpartition(self.end_text)
                return before + end or rest
        raise TrainerError(
            "the chat template shows a finished turn after another prompt than it samples from, so "
            "the assistant's tokens cannot be told apart. Check policy.thinking, or set "
            "policy.template to tools."
        )

    def answer_text(self, reply: Message, answers: list[Message]) -> str:
        """From a reply's end token, through the messages that answer it, to the next reply."""
        calls = [
            {**call, "function": {"name": call["function"]["name"]}}
            for call in reply.get("tool_calls") or []
        ]
        bare: Message = {"role": "assistant", **({"tool_calls": calls} if calls else {})}
        text = self.render([QUESTION, bare, *answers], [], True)
        return text.split(self.end_text, self.opening.count(self.end_text) + 1)[-1]

    def has_parts(self) -> bool:
        """Whether replies and their answers can be rendered apart."""
        try:
            return self.reply_text(PROBE).endswith(self.end_text)
        except TrainerError:
            return False

    def encode(self, text: str) -> list[int]:
        ids: list[int] = self.tokenizer.backend_tokenizer.encode(text, add_special_tokens=False).ids
        return ids

    def encode_part(self, text: str) -> list[int]:
        """Some tokenizers put a space before the start of a text, and a part is not one."""
        return self.encode(self.end_text + text)[1:]

    def _adopt(self, name: str) -> None:
        try:
            text = NAMED.get(name) or Path(name).read_text(encoding="utf-8")
            # A stored policy keeps the version of ours that it learnt, known by its first line.
            if name not in NAMED or not str(self.tokenizer.chat_template).startswith(title(text)):
                self.tokenizer.chat_template = text
            shows_calls = bool(text) and PROBE_NAME in self.probe()
        except (OSError, TemplateError, TypeError, ValueError) as error:
            raise TrainerError(f"policy.template: {name} cannot be used ({error}).") from error
        if not shows_calls:
            raise TrainerError(f"policy.template: {name} does not show a message's tool_calls.")

    def _end_of_turn(self) -> int:
        """The token that closes a reply. In a base model, it is not the end of the text."""
        text = self.render([QUESTION, {"role": "assistant", "content": PROBE_NAME}], [], False)
        special = self.tokenizer.added_tokens_decoder
        after = self.encode(text.rpartition(PROBE_NAME)[2])
        return int(
            next((token for token in after if token in special), self.tokenizer.eos_token_id)
        )
