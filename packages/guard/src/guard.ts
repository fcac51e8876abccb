import { inTime } from "./in-time.ts";
import { failureOf, isObject, type Outcome, outcomeOf } from "./outcome.ts";
import { Watch, type WatchOptions } from "./watch.ts";
import { type GuardableTool, type Invocation, wrapTool } from "./wrap-tool.ts";

/** Some calls: those of the tools with these names, or those that pass a test. */
type Calls<Name extends string> =
  readonly Name[] | ((tool: string, args: Record<string, unknown>) => boolean);

export interface GuardOptions<Name extends string = string> extends WatchOptions {
  /** The calls that change nothing. Only these are ever made by the guard. */
  reads: Calls<Name>;
  /** The calls that cannot be taken back. The default is every call that is no read. */
  final?: Calls<Name>;
}

export interface Guarded<Tools> {
  /** Give these to the agent. A step that is held gives a note as its result, and is not run. */
  tools: Tools;
  /** Call it before the agent's last words go out. If it gives a note, send that to the agent. */
  review(): Promise<string | undefined>;
}

type NameIn<Tools> = Tools extends readonly unknown[] ? string : Extract<keyof Tools, string>;

/**
 * Wraps an agent's tools for one job: a record of them, or a list of tools that have names. Before a
 * final step, and on `review`, it makes the agent's reads again, and holds the step if any has changed.
 */
export function guard<
  Tools extends Record<string, GuardableTool> | readonly (GuardableTool & { name: string })[],
>(tools: Tools, options: GuardOptions<NameIn<Tools>>): Guarded<Tools> {
  const { reads, final }: GuardOptions = options;
  const entries = Object.entries<unknown>({ ...tools }).map(([key, tool]) => {
    const name = Array.isArray(tools) ? String(Object(tool).name) : key;
    return { key, name, tool };
  });
  checkOptions(
    options,
    entries.map(({ name }) => name),
  );
  const watch = new Watch(options);

  async function handle(tool: string, { args, signal, make, again }: Invocation) {
    const isAmong = (calls: Calls<string>) =>
      typeof calls === "function" ? calls(tool, isObject(args) ? args : {}) : calls.includes(tool);
    let result: Promise<unknown> | undefined;
    const run = () => {
      result = make();
      return untilAborted(result.then(outcomeOf, failureOf), signal);
    };
    if (isAmong(reads)) {
      await watch.read({ tool, args }, run, () => inTime(again().then(outcomeOf)));
      return result;
    }
    const isFinal = !final || isAmong(final);
    const note = await watch.write({ tool, args }, isFinal, run, () => !!signal?.aborted);
    return note ?? result ?? Promise.reject(signal?.reason);
  }

  const guarded = Object.assign(Array.isArray(tools) ? [] : {}, tools);
  for (const { key, name, tool } of entries) {
    const wrapped = wrapTool(tool, tools, (invocation) => handle(name, invocation));
    const isRead = Array.isArray(reads) && reads.includes(name);
    const mayBeFinal = !Array.isArray(final) || final.includes(name);
    if (!wrapped && (isRead || mayBeFinal)) {
      throw new TypeError(
        `guard: ${name} is no function, has no \`execute\`, and is no function tool of the OpenAI ` +
          "Agents SDK, so it cannot be guarded. Give it to the agent beside the guarded tools.",
      );
    }
    if (!isRead && isObject(tool) && tool.invoke && tool.outputSchema) {
      throw new TypeError(
        `guard: the \`outputSchema\` of ${name} would refuse the note of a hold. Leave it out.`,
      );
    }
    Object.assign(guarded, { [key]: wrapped ?? tool });
  }
  return { tools: guarded, review: async () => (await watch.review()).note };
}

function checkOptions({ reads, final, maxReads }: GuardOptions, names: string[]): void {
  if (!Array.isArray(reads) && typeof reads !== "function")
    throw new TypeError("guard needs `reads`, the names of the tools that change nothing.");
  const listed = [reads, final].flatMap((calls) =>
    typeof calls === "function" ? [] : (calls ?? []),
  );
  const stranger = listed.find((name) => !names.includes(name));
  if (stranger !== undefined)
    throw new TypeError(`guard: there is no tool ${stranger}. The tools are ${names.join(", ")}.`);
  if (maxReads !== undefined && !(maxReads >= 1))
    throw new TypeError(`guard: \`maxReads\` must be 1 or more, and is ${maxReads}.`);
}

/** A call that its framework has given up on may never end, and must not keep the next one waiting. */
function untilAborted(outcome: Promise<Outcome>, signal?: AbortSignal): Promise<Outcome> {
  if (!signal) return outcome;
  return new Promise((resolve) => {
    const giveUp = () => resolve({ kind: "lost", error: "it was cancelled or timed out" });
    signal.addEventListener("abort", giveUp);
    outcome.then(resolve).finally(() => signal.removeEventListener("abort", giveUp));
  });
}
