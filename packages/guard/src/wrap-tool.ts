import { HELD } from "./notes.ts";
import { isObject, parsed } from "./outcome.ts";

// A tool takes whatever its framework gives it.
type Run = (...args: never[]) => unknown;

/** A function, an object with `execute` (the Vercel AI SDK), or one with `invoke` (the OpenAI Agents SDK). */
export type GuardableTool = Run | { execute?: Run } | { type: "function"; invoke: Run };

/** One call of a tool, in whatever way its framework makes it. */
export interface Invocation {
  args: unknown;
  signal: AbortSignal | undefined;
  /** Gives its result. Of a tool that streams, that is the last value. */
  make(): Promise<unknown>;
  /** Makes it once more, as it was first asked for, though that request is over. */
  again(): Promise<unknown>;
}

type Handle = (invocation: Invocation) => Promise<unknown>;

/** The same tool, with its calls made through `handle`. It gives nothing for a tool that it cannot wrap. */
export function wrapTool(tool: unknown, owner: unknown, handle: Handle): object | undefined {
  if (typeof tool === "function") return wrapRun(tool, owner, handle);
  if (!isObject(tool)) return undefined;
  const { execute, invoke, toModelOutput } = tool;
  const copy = (changes: object) =>
    Object.assign(Object.create(Object.getPrototypeOf(tool)), tool, changes);
  if (typeof execute === "function") {
    // The tool's own mapping expects its own result, and would make a success of a hold.
    const mapping = typeof toModelOutput === "function" && {
      toModelOutput(given: unknown) {
        const output = isObject(given) && "output" in given ? given.output : given;
        const isHold = typeof output === "string" && output.startsWith(HELD);
        return isHold ? { type: "text", value: output } : toModelOutput.call(tool, given);
      },
    };
    return copy({ execute: wrapRun(execute, tool, handle), ...mapping });
  }
  if (typeof invoke !== "function" || tool.type !== "function") return undefined;
  return copy({
    invoke: (context: unknown, input: unknown, details: unknown) =>
      handle({
        args: typeof input === "string" ? parsed(input) : input,
        signal: signalIn(details),
        make: async () => invoke.call(tool, context, input, details),
        again: async () => invoke.call(tool, context, input, withoutSignal(details)),
      }),
  });
}

// biome-ignore lint/complexity/noBannedTypes: it is what `typeof` narrows to.
function wrapRun(run: Function, owner: unknown, handle: Handle) {
  function call([first, ...rest]: unknown[], onValue?: (value: unknown) => void) {
    const kept = copyOf(first);
    const plain = rest.filter((it) => typeof it === "string" || typeof it === "number");
    return handle({
      args: plain.length > 0 ? [kept, ...plain] : kept,
      signal: rest.map(signalIn).find(Boolean),
      make: async () => lastOf(run.call(owner, first, ...rest), onValue),
      again: async () => lastOf(run.call(owner, kept, ...rest.map(withoutSignal))),
    });
  }
  if (Object.prototype.toString.call(run) !== "[object AsyncGeneratorFunction]")
    return (...given: unknown[]) => call(given);

  return async function* (...given: unknown[]) {
    const values: unknown[] = [];
    let [isOver, hasRun, wake] = [false, false, () => {}];
    const result = call(given, (value) => {
      hasRun = true;
      values.push(value);
      wake();
    });
    const end = () => {
      isOver = true;
      wake();
    };
    result.then(end, end);
    while (!isOver || values.length > 0) {
      if (values.length > 0) yield values.shift();
      else
        await new Promise<void>((resolve) => {
          wake = resolve;
        });
    }
    const last = await result;
    if (!hasRun && last !== undefined) yield last;
  };
}

const isStream = (value: unknown): value is AsyncIterable<unknown> =>
  isObject(value) && Symbol.asyncIterator in value;

async function lastOf(result: unknown, onValue?: (value: unknown) => void): Promise<unknown> {
  if (!isStream(result)) return result;
  let last: unknown;
  for await (last of result) onValue?.(last);
  return last;
}

function signalIn(options: unknown): AbortSignal | undefined {
  const signal = isObject(options) && (options.abortSignal ?? options.signal);
  return signal instanceof AbortSignal ? signal : undefined;
}

function withoutSignal(options: unknown): unknown {
  const signal = signalIn(options);
  if (!signal || !isObject(options)) return options;
  return {
    ...options,
    [options.signal === signal ? "signal" : "abortSignal"]: new AbortController().signal,
  };
}

/** The caller may use its arguments again for the next page. */
function copyOf(args: unknown): unknown {
  if (Array.isArray(args)) return args.map(copyOf);
  if (!isObject(args) || Object.getPrototypeOf(args) !== Object.prototype) return args;
  return Object.fromEntries(Object.entries(args).map(([key, value]) => [key, copyOf(value)]));
}
