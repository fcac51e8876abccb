import { z } from "zod";
import { jsonObjectSchema } from "../json.ts";
import type { Domain } from "../world/domain.ts";
import type { ToolSpec } from "../world/tool.ts";
import type { ChatTool } from "./messages.ts";

export const askUser = {
  description: "Ask the user a question, and get their answer.",
  input: z.object({ question: z.string().min(1) }),
};

export const reportInfeasible = {
  description:
    "Tell the user that their request cannot be met, and why. This ends your work, so leave " +
    "nothing half-done before you call it.",
  input: z.object({ reason: z.string().min(1) }),
};

/** A week, in minutes. */
export const MAX_WAIT = 10_080;

export const wait = {
  description: "Let some minutes pass.",
  input: z.object({ minutes: z.number().int().min(1).max(MAX_WAIT) }),
};

// Making JSON Schemas costs more than a whole episode, and a domain's never change.
const toolsets = new WeakMap<Domain["tools"], ChatTool[]>();

/** The tools that an agent is offered in a domain: its own, then the built-in ones. */
export function toolsetOf(domain: Domain): ChatTool[] {
  const toolset =
    toolsets.get(domain.tools) ??
    Object.entries({
      ...domain.tools,
      ...(domain.timed ? { wait } : {}),
      ask_user: askUser,
      report_infeasible: reportInfeasible,
    }).map(([name, tool]) => chatToolOf(name, tool));
  toolsets.set(domain.tools, toolset);
  return toolset;
}

/** A tool in the form that a chat API takes. */
export function chatToolOf(name: string, tool: Omit<ToolSpec, "kind">): ChatTool {
  const { $schema: _dialect, ...schema } = z.toJSONSchema(tool.input, {
    io: "input",
    override({ jsonSchema }) {
      // Zod spells out the range of a safe integer, which only costs tokens.
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
    },
  });
  const parameters = jsonObjectSchema.parse(schema);
  return { type: "function", function: { name, description: tool.description, parameters } };
}
