import { LRUCache } from "lru-cache";
import { z } from "zod";
import { jsonObjectSchema } from "../json.ts";
import { type Asked, factsOf } from "../task/conduct.ts";
import type { Setting } from "../task/task.ts";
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

const timeSchema = z
  .string()
  .regex(/^\d{4}-\d\d-\d\d[ T]\d\d:\d\d$/, "write it like 2027-03-04 14:30");

const FACT_TYPES: Record<NonNullable<Asked["type"]>, z.ZodType> = {
  ids: z.array(z.string()),
  id: z.string(),
  number: z.number(),
  time: timeSchema,
  stops: z.array(z.object({ place: z.string(), arrive: timeSchema, leave: timeSchema })).max(64),
};

const blockedBySchema = z
  .array(z.string())
  .describe(
    "The ids of the things that stand in the way, such as what is closed, late or used up. " +
      "Options that never fitted may be left out, and whatever is in order must be. For a thing with no id, give one name that it is shown with.",
  );

function endingFor(facts: readonly Asked[], blames: boolean) {
  const fields = facts.map(({ key, name, type }) => {
    const schema = type ? FACT_TYPES[type] : z.array(z.union([z.string(), z.number()]));
    return [key, schema.describe(name)] as const;
  });
  const specs = {
    report_done: {
      description:
        "Tell the user that their request is met. This ends your work. Give each fact as it " +
        "stands now, with nothing missing and nothing extra, and an empty list for none.",
      input: z.object({
        facts: z.object(Object.fromEntries(fields)),
        message: z.string().describe("For the user"),
      }),
    },
    report_infeasible: blames
      ? {
          ...reportInfeasible,
          input: z.object({ blockedBy: blockedBySchema, ...reportInfeasible.input.shape }),
        }
      : reportInfeasible,
  };
  return { ...specs, tools: Object.entries(specs).map(([name, it]) => chatToolOf(name, it)) };
}

// Making JSON Schemas costs more than a whole episode, and they never change.
const toolsets = new WeakMap<Domain["tools"], ChatTool[]>();
const endings = new LRUCache<string, ReturnType<typeof endingFor>>({ max: 256 });

/** The two tools that end a task, if it asks for facts. */
export function reportsOf(task: Pick<Setting, "checklist" | "facts">) {
  const [facts, blames] = [task.facts ?? factsOf(task.checklist.conduct), !task.facts];
  if (facts.length === 0) return undefined;
  const print = JSON.stringify([blames, facts.map(({ key, name, type }) => [key, name, type])]);
  if (!endings.has(print)) endings.set(print, endingFor(facts, blames));
  return endings.get(print);
}

/** The tools that an agent is offered: the domain's own, then the built-in ones. */
export function toolsetOf(domain: Domain, reports?: { tools: ChatTool[] }): ChatTool[] {
  const toolset =
    toolsets.get(domain.tools) ??
    Object.entries({
      ...domain.tools,
      ...(domain.timed ? { wait } : {}),
      ask_user: askUser,
      report_infeasible: reportInfeasible,
    }).map(([name, tool]) => chatToolOf(name, tool));
  toolsets.set(domain.tools, toolset);
  return reports ? [...toolset.slice(0, -1), ...reports.tools] : toolset;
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
