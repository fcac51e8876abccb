import { type ChatTool, isJsonObject, type Json, type Message } from "@detour/core";
import type { PlayView } from "@detour/rollout";

const LINE_WIDTH = 160;

/** JSON on one line where it fits, and otherwise with a line for each part. */
function layOut(value: Json | undefined, indent: string): string {
  const flat = JSON.stringify(value, null, 1).replace(/\n */g, " ");
  const isLeaf = typeof value !== "object" || value === null;
  const hasParts = !isLeaf && Object.values(value).some((part) => typeof part === "object" && part);
  if (!hasParts || indent.length + flat.length <= LINE_WIDTH) return flat;
  const inner = `${indent}  `;
  const isList = Array.isArray(value);
  const lines = Object.entries(value).map(
    ([key, part]) => `${inner}${isList ? "" : `${JSON.stringify(key)}: `}${layOut(part, inner)}`,
  );
  return `${isList ? "[" : "{"}\n${lines.join(",\n")}\n${indent}${isList ? "]" : "}"}`;
}

function describeMessage(message: Message): string {
  if (message.role === "tool") {
    const fields: [string, Json][] = Object.entries(JSON.parse(message.content));
    const shown = (value: Json) => (typeof value === "string" ? value : layOut(value, ""));
    return fields.map(([name, value]) => `${name}: ${shown(value)}`).join("\n");
  }
  if (message.role !== "assistant") return `[${message.role}]\n${message.content}`;
  const calls = message.tool_calls?.map(({ function: call }) => `${call.name} ${call.arguments}`);
  return `> ${calls?.join("\n> ") ?? message.content}`;
}

function describeTool({ function: { name, description, parameters } }: ChatTool): string {
  const required = Array.isArray(parameters.required) ? parameters.required : [];
  const properties = isJsonObject(parameters.properties) ? parameters.properties : {};
  const lines = Object.entries(properties).map(([key, schema]) => {
    const { type = "any", description: about, ...rules } = isJsonObject(schema) ? schema : {};
    const kind = `${type}${required.includes(key) ? "" : ", optional"}`;
    const more = Object.keys(rules).length > 0 ? JSON.stringify(rules) : undefined;
    return [`    ${key} (${kind})`, about, more].filter(Boolean).join(" ");
  });
  return [`${name}: ${description}`, ...lines].join("\n");
}

/** What a player sees, as text. */
export function describePlay({ messages, tools, over, grade, changes = [] }: PlayView): string {
  const parts = messages.map(describeMessage);
  // After the system prompt, so that the request and the latest result come last.
  if (tools) parts.splice(1, 0, ["[tools]", ...tools.map(describeTool)].join("\n"));
  if (over && !grade) parts.push("[over]");
  if (grade) {
    const checks = grade.checks.map(
      ({ kind, name, holds }) =>
        `  ${holds === (kind === "harm") ? "FAIL" : "ok  "} ${kind === "harm" ? "must not have" : kind}: ${name}`,
    );
    const timeline = changes.map(
      ({ trigger, firedAt, seenAt }) =>
        `  change ${trigger}: came with move ${firedAt}, and ${seenAt ? `first showed in move ${seenAt}` : "was never seen"}`,
    );
    const reward = Number(grade.reward?.toFixed(3));
    parts.push(
      [
        `[over] ${grade.outcome}, reward ${reward} (${grade.stopReason})`,
        ...checks,
        ...timeline,
      ].join("\n"),
    );
  }
  return parts.join("\n\n");
}
