"""Serves the public methods of one object as MCP tools on stdio. It needs no package."""

import dataclasses
import enum
import functools
import importlib
import inspect
import json
import os
import sys
import types
import typing
from collections.abc import Callable
from pathlib import Path

PLAIN = {str: "string", int: "integer", float: "number", bool: "boolean", dict: "object"}
# These mean that something behind the tool is down. Any other exception is an answer.
OUTAGES = (ConnectionError, TimeoutError, ImportError, MemoryError)


def schema_of(hint: object) -> dict:
    origin, parts = typing.get_origin(hint) or hint, typing.get_args(hint)
    if origin is typing.Literal:
        return {"enum": list(parts)}
    if origin in (typing.Union, getattr(types, "UnionType", typing.Union)):
        return {"anyOf": [schema_of(part) for part in parts]}
    if origin in (list, tuple, set):
        return {"type": "array", "items": schema_of(parts[0]) if parts else {}}
    if origin is type(None):
        return {"type": "null"}
    return {"type": PLAIN[origin]} if origin in PLAIN else {}


def describe(name: str, method: Callable) -> dict:
    hints = typing.get_type_hints(method)
    parameters = [
        parameter
        for parameter in inspect.signature(method).parameters.values()
        if parameter.kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
    ]
    return {
        "name": name,
        "description": inspect.getdoc(method) or "",
        "inputSchema": {
            "type": "object",
            "properties": {one.name: schema_of(hints.get(one.name)) for one in parameters},
            "required": [one.name for one in parameters if one.default is one.empty],
        },
    }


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
        value = method(**arguments)
        if inspect.isawaitable(value):
            value = runner()(value)
    except OUTAGES:
        raise
    except Exception as error:
        text = f"{type(error).__name__}: {error}"
        return {"content": [{"type": "text", "text": text}], "isError": True}
    return {"content": [{"type": "text", "text": json.dumps(value, default=plain)}]}


def load(target: str) -> dict[str, Callable]:
    module, _, path = target.partition(":")
    found = importlib.import_module(module)
    for name in path.split("."):
        found = getattr(found, name)
    made = found() if inspect.isclass(found) or inspect.isfunction(found) else found
    names = [name for name in dir(made) if not name.startswith("_")]
    return {
        name: getattr(made, name)
        for name in names
        if inspect.isroutine(inspect.getattr_static(made, name, None))
    }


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
