"""From sampled text to an assistant message. What is not a well-formed call stays as text."""

import json
import re
from typing import Any

from .protocol import Message, Tool

TAGGED_CALL = re.compile(r"<tool_call>(.*?)</tool_call>", re.DOTALL)
XML_FUNCTION = re.compile(r"\s*<function=([^>\n]+)>(.*)</function>\s*", re.DOTALL)
XML_PARAMETER = re.compile(r"<parameter=([^>\n]+)>\n?(.*?)\n?</parameter>", re.DOTALL)
# Qwen's templates print these as Python does.
CONSTANTS = {"True": True, "False": False, "None": None}
JSON_KINDS: dict[type, tuple[str, ...]] = {
    bool: ("boolean",),
    int: ("integer", "number"),
    float: ("number",),
    list: ("array",),
    dict: ("object",),
    type(None): ("null",),
}
SHORT_CALL = re.compile(r"\s*([\w-]+) (\{.*\})\s*")
COMPACT_CALL = re.compile(r"([\w-]+)\(")
COMPACT_ARGUMENT = re.compile(r"(?<!\S)(\w+)=(?!\S)")


def message_of(text: str, calls: list[tuple[str, Any]]) -> Message:
    message: Message = {"role": "assistant", "content": text.strip() or None}
    if calls:
        message["tool_calls"] = [
            {"type": "function", "function": {"name": name, "arguments": json.dumps(arguments)}}
            for name, arguments in calls
        ]
    return message


def read_tagged_reply(text: str, tools: list[Tool]) -> Message:
    """Reads `<think>…</think>`, and `<tool_call>…</tool_call>` around JSON or XML."""
    thought, closed, answer = text.rpartition("</think>")
    calls: list[tuple[str, Any]] = []

    def take(match: re.Match[str]) -> str:
        call = read_json_call(match[1]) or read_xml_call(match[1], tools)
        if call is None:
            return match[0]
        calls.append(call)
        return ""

    message = message_of(TAGGED_CALL.sub(take, answer), calls)
    if closed:
        message["reasoning_content"] = thought.removeprefix("<think>").strip("\n")
    return message


def read_json_call(text: str) -> tuple[str, Any] | None:
    """The Hermes form: `{"name": …, "arguments": …}`."""
    call = json_or_text(text)
    if not isinstance(call, dict) or not isinstance(call.get("name"), str):
        return None
    return call["name"], call.get("arguments", {})


def read_xml_call(text: str, tools: list[Tool]) -> tuple[str, Any] | None:
    """The form of Qwen3.5 and Qwen3-Coder: `<function=name><parameter=key>value</parameter>…`."""
    function = XML_FUNCTION.fullmatch(text)
    if function is None or XML_PARAMETER.sub("", function[2]).strip():
        return None
    fields, written = fields_of(function[1], tools), XML_PARAMETER.findall(function[2])
    return function[1], {key: xml_value(value, fields.get(key, {})) for key, value in written}


def xml_value(text: str, schema: dict[str, Any]) -> Any:
    """A string has no quotes there, so only the schema can tell "12" from 12."""
    value = CONSTANTS.get(text.strip(), json_or_text(text))
    kinds = kinds_of(schema)
    fits = kinds.intersection(JSON_KINDS.get(type(value), ()))
    return text if "string" in kinds and not fits else value


def kinds_of(schema: Any) -> set[str]:
    if not isinstance(schema, dict):
        return set()
    named = schema.get("type", [])
    kinds = {named} if isinstance(named, str) else set(named)
    if any(isinstance(one, str) for one in [*schema.get("enum", []), schema.get("const")]):
        kinds.add("string")
    return kinds.union(*map(kinds_of, [*schema.get("anyOf", []), *schema.get("oneOf", [])]))


def fields_of(name: str, tools: list[Tool]) -> dict[str, Any]:
    schemas = {tool["function"]["name"]: tool["function"].get("parameters", {}) for tool in tools}
    fields: dict[str, Any] = schemas.get(name, {}).get("properties", {})
    return fields


def read_short_reply(text: str, _tools: list[Tool]) -> Message:
    """Reads lines of `name {…}`."""
    said, calls = [], []
    for line in text.split("\n"):
        call = SHORT_CALL.fullmatch(line)
        if call and isinstance(arguments := json_or_text(call[2]), dict):
            calls.append((call[1], arguments))
        else:
            said.append(line)
    return message_of("\n".join(said), calls)


def read_compact_reply(text: str, tools: list[Tool]) -> Message:
    """Reads `name( key= value key= value`. The tool's schema gives each value its type."""
    content, *rest = COMPACT_CALL.split(text)
    calls = []
    for name, body in pairs(rest):
        fields = fields_of(name, tools)
        written = pairs(COMPACT_ARGUMENT.split(body)[1:])
        calls.append((name, {key: typed(value, fields.get(key, {})) for key, value in written}))
    return message_of(content, calls)


def pairs(items: list[str]) -> list[tuple[str, str]]:
    return list(zip(items[::2], items[1::2], strict=True))


def typed(text: str, schema: dict[str, Any]) -> Any:
    if fields := schema.get("properties"):
        # An object has lost its punctuation, so each of its keys begins the next value.
        keys = "|".join(map(re.escape, fields))
        written = pairs(re.split(rf"(?<!\S)({keys})(?!\S)", text)[1:])
        return {key: typed(value, fields[key]) for key, value in written}
    if schema.get("type") == "array":
        item = schema.get("items", {})
        first = next(iter(item.get("properties", {})), None)
        parts = re.split(rf"(?<!\S)(?={re.escape(first)}(?!\S))", text) if first else text.split()
        return [typed(part, item) for part in parts if part.strip()]
    return text.strip() if schema.get("type") == "string" else json_or_text(text.strip())


def json_or_text(text: str) -> Any:
    try:
        return json.loads(text)
    except ValueError:
        return text
