"""Runs one library's agent, and has it write its trace. Usage: agents.py NAME URL FOLDER."""

import json
import sys
from collections.abc import Callable
from pathlib import Path

from google.protobuf.json_format import MessageToJson
from opentelemetry.exporter.otlp.proto.common.trace_encoder import encode_spans
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter
from store import Store

NAME, URL, FOLDER = sys.argv[1], sys.argv[2], Path(sys.argv[3])
SYSTEM, QUERY = "You keep the stock.", "Five more of item 1 have come in."
CLERK, QUESTION = "You are the clerk.", "When are we open?"

store = Store()
exporter = InMemorySpanExporter()
provider = TracerProvider()
provider.add_span_processor(SimpleSpanProcessor(exporter))


def get_item_or(error: type[Exception], id: int) -> dict:
    try:
        return store.get_item(id)
    except ValueError as cause:
        raise error(str(cause)) from cause


def pydantic_ai() -> None:
    from pydantic_ai import Agent, ModelRetry
    from pydantic_ai.capabilities import Instrumentation
    from pydantic_ai.models.instrumented import InstrumentationSettings
    from pydantic_ai.models.openai import OpenAIChatModel
    from pydantic_ai.providers.openai import OpenAIProvider

    model = OpenAIChatModel("m", provider=OpenAIProvider(base_url=URL, api_key="none"))
    traced = [Instrumentation(InstrumentationSettings(tracer_provider=provider))]
    clerk = Agent(model, instructions=CLERK, tools=[store.get_hours], capabilities=traced)

    def get_item(id: int) -> dict:
        return get_item_or(ModelRetry, id)

    async def ask_clerk(input: str) -> str:
        return (await clerk.run(input)).output

    tools = [get_item, ask_clerk, store.set_stock]
    Agent(model, instructions=SYSTEM, tools=tools, capabilities=traced).run_sync(QUERY)


def langchain(*callbacks: object) -> dict:
    from langchain.agents import create_agent
    from langchain_core.tools import ToolException, tool
    from langchain_openai import ChatOpenAI

    model = ChatOpenAI(model="m", base_url=URL, api_key="none")
    clerk = create_agent(model, [store.get_hours], system_prompt=CLERK)

    @tool
    def get_item(id: int) -> dict:
        """Look at an item."""
        return get_item_or(ToolException, id)

    @tool
    def ask_clerk(input: str) -> str:
        """Ask the clerk."""
        return clerk.invoke({"messages": [("user", input)]})["messages"][-1].content

    get_item.handle_tool_error = True
    agent = create_agent(model, [get_item, ask_clerk, store.set_stock], system_prompt=SYSTEM)
    return agent.invoke({"messages": [("user", QUERY)]}, {"callbacks": list(callbacks)})


def openinference() -> None:
    from openinference.instrumentation.langchain import LangChainInstrumentor

    LangChainInstrumentor().instrument(tracer_provider=provider)
    langchain()


def openllmetry() -> None:
    from opentelemetry.instrumentation.langchain import LangchainInstrumentor

    LangchainInstrumentor().instrument(tracer_provider=provider)
    langchain()


def langfuse() -> None:
    from langfuse import Langfuse
    from langfuse.langchain import CallbackHandler

    keys = {"public_key": "none", "secret_key": "none"}
    Langfuse(**keys, base_url=URL, tracer_provider=provider, span_exporter=InMemorySpanExporter())
    langchain(CallbackHandler())


def langsmith() -> None:
    """The client sends its runs to the local server, which stores them."""
    from langchain_core.tracers import LangChainTracer
    from langsmith import Client

    client = Client(api_url=URL, api_key="none", auto_batch_tracing=False, info={})
    tracer = LangChainTracer(client=client)
    langchain(tracer)
    tracer.wait_for_futures()


def inspect() -> None:
    from inspect_ai import Task, eval
    from inspect_ai.agent import as_tool, react
    from inspect_ai.dataset import Sample
    from inspect_ai.log import write_eval_log
    from inspect_ai.model import get_model
    from inspect_ai.scorer import includes
    from inspect_ai.tool import ToolDef, ToolError

    async def get_item(id: int) -> str:
        return json.dumps(get_item_or(ToolError, id))

    async def get_hours() -> str:
        return store.get_hours()

    async def set_stock(stock: int) -> str:
        return store.set_stock(stock)

    def tool(run: Callable, **parameters: str) -> ToolDef:
        return ToolDef(run, name=run.__name__, description=run.__name__, parameters=parameters)

    hours = [tool(get_hours)]
    clerk = react(name="ask_clerk", description="Ask.", prompt=CLERK, tools=hours, submit=False)
    tools = [tool(get_item, id="Its id."), as_tool(clerk), tool(set_stock, stock="How many.")]
    agent = react(prompt=SYSTEM, tools=tools, submit=False)
    task = Task([Sample(QUERY, target="Done")], solver=agent, scorer=includes())
    model = get_model("openai-api/local/m", base_url=URL, api_key="none")
    [log] = eval(task, model=model, log_dir=str(FOLDER), display="none")
    write_eval_log(log, FOLDER / "log.json")


globals()[NAME]()
if spans := exporter.get_finished_spans():
    (FOLDER / "otlp.json").write_text(MessageToJson(encode_spans(spans)))
    (FOLDER / "console.json").write_text("\n".join(span.to_json() for span in spans))
