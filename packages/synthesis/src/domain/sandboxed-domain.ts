import {
  type Domain,
  defineDomain,
  deriveSeed,
  digest,
  type JsonObject,
  jsonObjectSchema,
  MAX_WAIT,
  messageOf,
  parseInput,
  refuse,
  type TaskTime,
  type Tool,
} from "@detour/core";
import { z } from "zod";
import type { ToolRequest } from "../sandbox/protocol.ts";
import { type Sandbox, SandboxFault } from "../sandbox/sandbox.ts";
import type { DomainSource } from "./domain-source.ts";
import { toZod } from "./field-schema.ts";

/** A domain whose tools run in the sandbox. */
export interface SandboxedDomain extends Domain {
  source: DomainSource;
}

const replySchema = z.object({
  fault: z.literal("host").optional(),
  detail: z.string().default(""),
  refusal: z.string().optional(),
  value: z.unknown().optional(),
  spent: z.number().int().min(0).max(MAX_WAIT).default(0),
  state: z.unknown().optional(),
});

/** Parses what came out of the sandbox. What does not fit is a fault of the code. */
function parseOutput<T>(schema: z.ZodType<T>, value: unknown, kind: "throws" | "state"): T {
  try {
    return parseInput(schema, value, kind === "state" ? "state" : "its result");
  } catch (error) {
    throw new SandboxFault(kind, messageOf(error).replace(/\.$/, ""));
  }
}

async function ask(sandbox: Sandbox, code: string, request?: ToolRequest, time?: TaskTime) {
  const text = await sandbox.run({ code, request: JSON.stringify(request ?? {}), time });
  const reply = parseOutput(replySchema, JSON.parse(text), "throws");
  if (reply.fault) throw new SandboxFault(reply.fault, reply.detail);
  return reply;
}

/** Loads a domain's code in the sandbox, and gives the tools that have no function in it. */
export async function missingTools(source: DomainSource, sandbox: Sandbox): Promise<string[]> {
  const { value } = await ask(sandbox, source.code);
  return Object.keys(source.tools).filter((name) => !Array.isArray(value) || !value.includes(name));
}

/** Makes a domain of its source. Only its schemas are read here; its code is only ever sent. */
export function sandboxedDomain(source: DomainSource, sandbox: Sandbox): SandboxedDomain {
  const { name, version, instructions, code } = source;
  const stateSchema = toZod(source.state).pipe(z.custom<JsonObject>());
  const specs = Object.entries(source.tools).map(
    ([tool, spec]) => [tool, { ...spec, input: toZod(spec.input) }] as const,
  );

  const runner =
    (tool: string, writes: boolean, time: TaskTime): Tool<JsonObject>["run"] =>
    async (input, { state, now, spend }) => {
      const args = jsonObjectSchema.parse(input);
      // Not seeded by the state: a result that differs must mean that a change was seen.
      const seed = deriveSeed(tool, digest(args), now);
      try {
        const reply = await ask(sandbox, code, { tool, args, state, now, writes, seed }, time);
        if (reply.refusal !== undefined) refuse(reply.refusal);
        if (writes) replace(state, parseOutput(stateSchema, reply.state, "state"));
        spend(reply.spent);
        return reply.value;
      } catch (error) {
        if (!(error instanceof SandboxFault)) throw error;
        throw new SandboxFault(error.kind, `${tool} ${JSON.stringify(args)}: ${error.detail}`);
      }
    };

  const at = (time: TaskTime) => {
    const tools = specs.map(([tool, spec]) => [
      tool,
      { ...spec, run: runner(tool, spec.kind === "write", time) },
    ]);
    const parts = { name, version, instructions, state: stateSchema };
    return defineDomain({ ...parts, tools: Object.fromEntries(tools) });
  };
  return { ...at(source.example.time), source, open: (start) => at(start.time).open(start) };
}

function replace(state: JsonObject, next: JsonObject): void {
  for (const key of Object.keys(state)) if (!Object.hasOwn(next, key)) delete state[key];
  Object.assign(state, next);
}
