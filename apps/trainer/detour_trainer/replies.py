"""From sampled text to an assistant message. What is not a well-formed call stays as text."""

import json
import re
from typing import Any

from .protocol import Message, Tool

HERMES_CALL = re.compile(r"<tool_call>(.*?)</tool_call>", re.DOTALL)
COMPACT_CALL = re.compile(r"([\w-]+)\(")
COMPACT_ARGUMENT = re.compile(r"(\w+)=")


def message_of(text: str, calls: list[tuple[str, Any]]) -> Message:
    message: Message = {"role": "assistant", "content": text.strip() or None}
    if calls:
        message["tool_calls"] = [
            {"type": "function", "function": {"name": name, "arguments": json.dumps(arguments)}}
            for name, arguments in calls
        ]
    return message


def read_hermes_reply(text: str) -> Message:
    """Reads `<think>…</think>` and `<tool_call>{"name", "arguments"}</tool_call>`."""
    thought, closed, answer = text.rpartition("</think>")
    calls: list[tuple[str, Any]] = []

    def take(match: re.Match[str]) -> str:
        call = json_or_text(match[1])
        if not isinstance(call, dict) or not isinstance(call.get("name"), str):
            return match[0]
        calls.append((call["name"], call.get("arguments", {})))
        return ""

    message = message_of(HERMES_CALL.sub(take, answer), calls)
    if closed:
        message["reasoning_content"] = thought.removeprefix("<think>").strip("\n")
    return message


def read_compact_reply(text: str, tools: list[Tool]) -> Message:
    """Reads `name( key= value key= value`. The tool's schema gives each value its type."""
    schemas = {tool["function"]["name"]: tool["function"].get("parameters", {}) for tool in tools}
    content, *rest = COMPACT_CALL.split(text)
    calls = []
    for name, body in pairs(rest):
        fields = schemas.get(name, {}).get("properties", {})
        written = pairs(COMPACT_ARGUMENT.split(body)[1:])
        calls.append((name, {key: typed(value, fields.get(key, {})) for key, value in written}))
    return message_of(content, calls)


def pairs(items: list[str]) -> list[tuple[str, str]]:
    return list(zip(items[::2], items[1::2], strict=True))


def typed(text: str, schema: dict[str, Any]) -> Any:
    if schema.get("type") == "array":
        return [typed(word, schema.get("items", {})) for word in text.split()]
    return text.strip() if schema.get("type") == "string" else json_or_text(text.strip())


def json_or_text(text: str) -> Any:
    try:
        return json.loads(text)
    except ValueError:
        return text
