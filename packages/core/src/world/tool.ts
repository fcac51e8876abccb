import { z } from "zod";
import { type Json, type JsonObject, jsonObjectSchema, toJson } from "../json.ts";
import { describeIssues, plainIssues } from "../parse-input.ts";
import type { Clock } from "./clock.ts";

export const callSchema = z.strictObject({ tool: z.string(), args: jsonObjectSchema });
export type Call = z.infer<typeof callSchema>;

/** What a call gave: a value, or a refusal that the agent can read. */
export type ToolResult = { ok: true; value: Json } | { ok: false; error: string };

/** What is known of a tool without running it. */
export interface ToolSpec {
  kind: "read" | "write";
  description: string;
  input: z.ZodType;
  /** For a tool that both reads and writes, as one that takes SQL does: whether a call only reads. */
  onlyReads?(args: JsonObject): boolean;
}

/** `other` is a built-in tool, or one that does not exist. */
export function kindOfCall(
  tools: Readonly<Record<string, Pick<ToolSpec, "kind" | "onlyReads">>>,
  { tool, args }: Call,
): "read" | "write" | "other" {
  const spec = Object.hasOwn(tools, tool) ? tools[tool] : undefined;
  return spec?.onlyReads?.(args) ? "read" : (spec?.kind ?? "other");
}

export interface ToolContext<State> {
  /** A write tool changes it in place. If the tool then refuses, the changes are dropped. */
  state: State;
  /** Minutes since the task began. */
  now: number;
  clock: Clock;
  /** Makes this call take longer than the tool's `minutes`, as a drive or a repair does. */
  spend(minutes: number): void;
}

export interface Tool<State, Input = unknown> extends ToolSpec {
  input: z.ZodType<Input>;
  /** Simulated minutes that pass after each call, refused or not. */
  minutes: number;
  run(input: Input, context: ToolContext<State>): unknown;
}

type ToolDefinition<State, Input> = Omit<Tool<State, Input>, "kind" | "minutes"> & {
  /** Simulated minutes that pass after each call. The default is 1. */
  minutes?: number;
};

/** The `read` and `write` builders for tools over one state schema. */
export function toolsFor<State>(_state: z.ZodType<State>) {
  const builder =
    (kind: ToolSpec["kind"]) =>
    <Input>(definition: ToolDefinition<State, Input>): Tool<State, Input> => ({
      kind,
      minutes: 1,
      ...definition,
    });
  return { read: builder("read"), write: builder("write") };
}

// Not an Error: a search meets thousands of refusals, and a stack trace costs more than a call.
class Refusal {
  constructor(readonly message: string) {}
}

/** Ends a tool's call with a message for the agent. Any other throw is a fault of the tool. */
export function refuse(message: string): never {
  throw new Refusal(message);
}

/** What some work gives, or nothing if it refuses. */
export function unlessRefused<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

/** The record with an id that the agent gave, or a refusal that says there is none. */
export function find<T>(records: Record<string, T>, id: string, noun: string): T {
  const record = Object.hasOwn(records, id) ? records[id] : undefined;
  return record ?? refuse(`There is no ${noun} ${JSON.stringify(id)}.`);
}

/** Checks the arguments and runs `work` on them. Bad arguments and refusals become results. */
export async function runChecked<Input>(
  input: z.ZodType<Input>,
  args: JsonObject,
  work: (input: Input) => unknown,
): Promise<ToolResult> {
  const parsed = input.safeParse(args);
  if (!parsed.success) {
    const error = input.safeParse(args, { error: plainIssues }).error ?? parsed.error;
    return { ok: false, error: `Bad arguments. ${describeIssues(error)}.` };
  }
  try {
    return { ok: true, value: toJson(await work(parsed.data)) };
  } catch (error) {
    if (error instanceof Refusal) return { ok: false, error: error.message };
    throw error;
  }
}
