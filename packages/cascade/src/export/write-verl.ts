// verl reads Parquet, whose columns merge the schemas of all tools and all arguments, so that each
// gains the others' keys as nulls. Tools and calls are therefore written into the messages' text,
// in the Hermes form that verl's tool loop and Qwen's chat templates use.
import { mkdir, rename, rm } from "node:fs/promises";
import { dirname } from "node:path";
import { type ChatTool, explainFileError, type Message } from "@detour/core";
import type { SchemaElement } from "hyparquet-writer";
import type { Conversation } from "../trainer/protocol.ts";
import { BETWEEN_RESULTS, callsOf, untilLastTurn } from "./export-row.ts";

const ROWS_PER_GROUP = 500;

const text = (name: string): SchemaElement => ({
  name,
  type: "BYTE_ARRAY",
  converted_type: "UTF8",
  repetition_type: "REQUIRED",
});

const SCHEMA: SchemaElement[] = [
  { name: "root", num_children: 1 },
  { name: "messages", converted_type: "LIST", repetition_type: "REQUIRED", num_children: 1 },
  { name: "list", repetition_type: "REPEATED", num_children: 1 },
  { name: "element", repetition_type: "REQUIRED", num_children: 2 },
  text("role"),
  text("content"),
];

/** As a chat template's `tojson` writes it: on one line, with a space after each separator. */
const spacedJson = (value: unknown) =>
  JSON.stringify(value, null, 1).replace(/(,?)\n */g, (_, comma) => (comma ? ", " : ""));

/** Word for word what Qwen's templates write, so that the model meets the same prompt later. */
function toolsText(tools: readonly ChatTool[]): string {
  return [
    "# Tools\n\nYou may call one or more functions to assist with the user query.\n",
    "You are provided with function signatures within <tools></tools> XML tags:",
    ...["<tools>", ...tools.map(spacedJson), "</tools>\n"],
    "For each function call, return a json object with function name and arguments within " +
      "<tool_call></tool_call> XML tags:",
    '<tool_call>\n{"name": <function-name>, "arguments": <args-json-object>}\n</tool_call>',
  ].join("\n");
}

function contentOf(message: Message): string {
  if (message.role !== "assistant") return message.content;
  const calls = callsOf(message).map(({ name, text }) => {
    return `<tool_call>\n${spacedJson({ name, arguments: JSON.parse(text) })}\n</tool_call>`;
  });
  return [message.content, ...calls].filter(Boolean).join("\n");
}

function rowOf({ messages, tools }: Conversation) {
  const turns: { role: string; content: string }[] = [];
  for (const message of untilLastTurn(messages)) {
    const [last, { role }, content] = [turns.at(-1), message, contentOf(message)];
    // verl renders each message alone, so parallel results must be one.
    if (role === "tool" && last?.role === role) last.content += BETWEEN_RESULTS + content;
    else turns.push({ role, content });
  }
  if (tools.length === 0) return { messages: turns };
  const system = turns[0]?.role === "system" ? `${turns.shift()?.content}\n\n` : "";
  return { messages: [{ role: "system", content: system + toolsText(tools) }, ...turns] };
}

/** Writes conversations, whole or not at all, for verl's multi-turn SFT. Gives their number. */
export async function writeVerl(path: string, source: AsyncIterable<Conversation>) {
  const { fileWriter, parquetWriteRows } = await import("hyparquet-writer");
  let count = 0;
  async function* rows() {
    for await (const conversation of source) {
      count += 1;
      yield rowOf(conversation);
    }
  }
  const draft = `${path}.${process.pid}.partial`;
  try {
    await mkdir(dirname(path), { recursive: true });
    await parquetWriteRows({
      ...{ writer: fileWriter(draft), rows: rows(), rowGroupSize: ROWS_PER_GROUP },
      ...{ columns: [{ name: "messages" }], schema: SCHEMA },
    });
    await rename(draft, path);
    return count;
  } catch (error) {
    await rm(draft, { force: true }).catch(() => {});
    throw explainFileError(error, path);
  }
}
