"""Serves an object's methods, a module's functions or LangChain tools over MCP on stdio."""

import contextlib
import dataclasses
import enum
import functools
import importlib
import inspect
import json
import os
import re
import sys
import types
import typing
from collections.abc import Callable
from pathlib import Path

PLAIN = {
    str: "string",
    int: "integer",
    float: "number",
    bool: "boolean",
    dict: "object",
    type(None): "null",
}
UNIONS = (typing.Union, getattr(types, "UnionType", typing.Union))
# These mean that something behind the tool is down. Any other exception is an answer.
OUTAGES = (ConnectionError, TimeoutError, ImportError, MemoryError)


def schema_of(hint: object, definitions: dict) -> dict:
    origin, parts = typing.get_origin(hint) or hint, typing.get_args(hint)
    if origin is typing.Annotated and not adapter_of(hint):
        words = [part for part in parts if isinstance(part, str)]
        return schema_of(parts[0], definitions) | ({"description": words[0]} if words else {})
    if origin is typing.Literal:
        return {"enum": list(parts)}
    if origin in UNIONS:
        return {"anyOf": [schema_of(part, definitions) for part in parts]}
    if origin in (list, tuple, set):
        return {"type": "array", "items": schema_of(parts[0], definitions) if parts else {}}
    if origin in PLAIN:
        return {"type": PLAIN[origin]}
    schema = adapter.json_schema() if (adapter := adapter_of(hint)) else {}
    definitions.update(schema.pop("$defs", {}))
    return schema


def is_plain(hint: object) -> bool:
    origin, parts = typing.get_origin(hint) or hint, typing.get_args(hint)
    if origin is typing.Annotated:
        return is_plain(parts[0]) and all(isinstance(part, str) for part in parts[1:])
    known = (*PLAIN, *UNIONS, list, tuple, set, typing.Any, object, None, ...)
    return origin is typing.Literal or (origin in known and all(map(is_plain, parts)))


def adapter_of(hint: object) -> typing.Any:
    """Pydantic's reader of a model, a dataclass, an enum or a date, where it is installed."""
    if is_plain(hint):
        return None
    try:
        adapter = importlib.import_module("pydantic").TypeAdapter(hint)
        adapter.json_schema()
    except Exception:
        return None
    return adapter


def hints_of(method: Callable) -> dict:
    try:
        return typing.get_type_hints(method, include_extras=True)
    except NameError:
        # A name that is imported only for the type checker costs its own hint, and no other.
        hints = {}
        for name, hint in method.__annotations__.items():
            with contextlib.suppress(NameError):
                holder = types.SimpleNamespace(__annotations__={name: hint})
                names = inspect.unwrap(method).__globals__
                hints |= typing.get_type_hints(holder, names, include_extras=True)
        return hints


def is_langchain(tool: object) -> bool:
    return hasattr(type(tool), "tool_call_schema")


def describe(name: str, tool: typing.Any) -> dict:
    if is_langchain(tool):
        from langchain_core.utils.function_calling import convert_to_openai_function

        return {
            "name": name,
            "description": tool.description,
            "inputSchema": convert_to_openai_function(tool)["parameters"],
            "annotations": {"readOnlyHint": (tool.metadata or {}).get("readOnlyHint") is True},
        }
    hints, definitions = hints_of(tool), {}
    parameters = [
        parameter
        for parameter in inspect.signature(tool).parameters.values()
        if parameter.kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
    ]
    schema = {
        "type": "object",
        "properties": {one.name: schema_of(hints.get(one.name), definitions) for one in parameters},
        "required": [one.name for one in parameters if one.default is one.empty],
    }
    return {
        "name": name,
        "description": inspect.getdoc(tool) or "",
        "inputSchema": schema | ({"$defs": definitions} if definitions else {}),
    }


def argument(value: object, hint: object) -> object:
    if adapter := adapter_of(hint):
        return adapter.validate_python(value)
    # Detour holds an integer that is too long for a double as a string.
    takes = (hint, *typing.get_args(hint))
    is_long = isinstance(value, str) and re.fullmatch(r"-?\d{16,}", value)
    return int(value) if is_long and int in takes and str not in takes else value


def invoke(tool: typing.Any, arguments: dict) -> object:
    if is_langchain(tool):
        return tool.ainvoke(arguments)
    hints = hints_of(tool)
    return tool(**{name: argument(value, hints.get(name)) for name, value in arguments.items()})


def plain(value: object) -> object:
    if hasattr(value, "model_dump"):
        return value.model_dump(mode="json")
    if dataclasses.is_dataclass(value):
        return dataclasses.asdict(value)
    if isinstance(value, enum.Enum):
        return value.value
    return sorted(value, key=str) if isinstance(value, (set, frozenset)) else str(value)


@functools.cache
def runner() -> Callable:
    # Importing it takes as long as all the rest, and an instance is started for each episode.
    import asyncio

    return asyncio.new_event_loop().run_until_complete


def call(method: Callable, arguments: dict) -> dict:
    try:
        value = invoke(method, arguments)
        if inspect.isawaitable(value):
            value = runner()(value)
    except OUTAGES:
        raise
    except Exception as error:
        text = f"{type(error).__name__}: {error}"
        return {"content": [{"type": "text", "text": text}], "isError": True}
    return {"content": [{"type": "text", "text": json.dumps(value, default=plain)}]}


def is_tool(value: object) -> bool:
    return inspect.isroutine(value) or is_langchain(value)


def name_of(tool: typing.Any, fallback: str = "") -> str:
    return tool.name if is_langchain(tool) else fallback or tool.__name__


def load(target: str) -> dict[str, Callable]:
    module, _, path = target.partition(":")
    if module.endswith(".py"):
        sys.path.insert(0, str(Path(module).resolve().parent))
        module = Path(module).stem
    found = importlib.import_module(module)
    for name in filter(None, path.split(".")):
        found = getattr(found, name)
    made = found() if inspect.isclass(found) or inspect.isfunction(found) else found
    made = made.get_tools() if is_toolkit(made) else [made] if is_langchain(made) else made
    if isinstance(made, (list, tuple)):
        return {name_of(tool): tool for tool in made}
    if isinstance(made, dict):
        return made
    names = getattr(made, "__all__", None) or [name for name in dir(made) if name[0] != "_"]
    tools = {
        name: getattr(made, name)
        for name in names
        if is_tool(inspect.getattr_static(made, name, None))
    }
    if inspect.ismodule(made) and not hasattr(made, "__all__"):
        # An imported function is not the module's own. Beside marked tools, any is a helper.
        marked = {name: tool for name, tool in tools.items() if is_langchain(tool)}
        tools = marked or {
            name: tool
            for name, tool in tools.items()
            if f"{tool.__module__}.".startswith(f"{made.__name__}.")
        }
    return {name_of(tool, name): tool for name, tool in tools.items()}


def is_toolkit(value: object) -> bool:
    return any(kind.__name__ == "BaseToolkit" for kind in type(value).__mro__)


def main() -> None:
    # Whatever the object prints must stay out of the protocol.
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    sys.path[0] = str(Path.cwd())
    methods = load(sys.argv[1])
    for line in sys.stdin.buffer:
        request = json.loads(line)
        if "id" not in request:
            continue
        params, result = request.get("params", {}), {}
        if request["method"] == "initialize":
            result = {
                "protocolVersion": params["protocolVersion"],
                "capabilities": {"tools": {}},
                "serverInfo": {"name": sys.argv[1], "version": "1"},
            }
        elif request["method"] == "tools/list":
            result = {"tools": [describe(*entry) for entry in methods.items()]}
        elif request["method"] == "tools/call":
            result = call(methods[params["name"]], params.get("arguments", {}))
        reply = {"jsonrpc": "2.0", "id": request["id"], "result": result}
        print(json.dumps(reply), file=replies, flush=True)


if __name__ == "__main__":
    main()
