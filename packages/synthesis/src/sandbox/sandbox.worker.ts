// The thread that holds QuickJS. Tool code runs inside its WebAssembly, never in this JavaScript.
import { readFileSync } from "node:fs";
import { type MessagePort, workerData } from "node:worker_threads";
import { type Clock, createClock, messageOf, packagePath } from "@detour/core";
import { LRUCache } from "lru-cache";
import {
  errors,
  newQuickJSWASMModuleFromVariant,
  newVariant,
  type QuickJSContext,
  type QuickJSHandle,
  Scope,
} from "quickjs-emscripten-core";
import { type Answer, type FaultKind, type Job, LIMITS } from "./protocol.ts";

/** QuickJS asks whether to stop once in this many steps. */
const STEPS_PER_POLL = 10_000;
const PAGES_PER_MB = 16;
const MAX_DETAIL_LENGTH = 300;
const MAX_DOMAINS_LOADED = 16;

// Node has this global, and only the DOM's types declare it.
declare const WebAssembly: {
  Memory: new (pages: { initial: number; maximum: number }) => { grow(pages: number): number };
};

const port: MessagePort = workerData;
const guest = readFileSync(packagePath("packages", "synthesis", "assets", "guest.js"), "utf8");
let steps = 0;
let outOfMemory = false;
let clock: Clock | undefined;

// QuickJS's own memory limit leaks, so it gets a memory that cannot grow. Untouched pages are free.
const pages = LIMITS.memoryMb * PAGES_PER_MB;
const wasmMemory = new WebAssembly.Memory({ initial: pages, maximum: pages });
wasmMemory.grow = () => {
  outOfMemory = true;
  throw new RangeError("out of memory");
};
const { default: build } = await import("@jitl/quickjs-wasmfile-release-sync");
const quickJs = await newQuickJSWASMModuleFromVariant(newVariant(build, { wasmMemory }));

interface Loaded {
  context: QuickJSContext;
  run: QuickJSHandle;
}

const loaded = new LRUCache<string, Loaded>({
  max: MAX_DOMAINS_LOADED,
  memoMethod: load,
  dispose({ context, run }) {
    run.dispose();
    context.dispose();
  },
});

function load(code: string): Loaded {
  const context = quickJs.newContext();
  try {
    return { context, run: connect(context, code) };
  } catch (error) {
    if (error instanceof errors.QuickJSUnwrapError) context.dispose();
    throw error;
  }
}

/** The guest's function from a request to its reply. */
function connect(context: QuickJSContext, code: string): QuickJSHandle {
  context.runtime.setMaxStackSize(LIMITS.stackKb * 1024);
  context.runtime.setInterruptHandler(() => {
    steps += STEPS_PER_POLL;
    return outOfMemory || steps > LIMITS.steps;
  });
  const source = `function () {"use strict"; ${code}\n;return tools;}`;
  return Scope.withScope((scope) => {
    const evaluate = (text: string, name: string) =>
      scope.manage(context.evalCode(text, name, { type: "global", strict: true }).unwrap());
    const prelude = evaluate(guest, "guest.js");
    const parts = [
      evaluate(`(${source})`, "tools.js"),
      context.newString(source),
      context.newFunction("format", (given) => {
        const minute = context.getNumber(given);
        if (!Number.isFinite(minute)) throw new TypeError("clock.format takes a number of minutes");
        return context.newString(clock?.format(minute) ?? "");
      }),
      context.newFunction("parse", (text) => {
        const minute = clock?.parse(context.getString(text));
        return minute === undefined ? context.undefined : context.newNumber(minute);
      }),
    ];
    for (const part of parts.slice(1)) scope.manage(part);
    return context.callFunction(prelude, context.undefined, parts).unwrap();
  });
}

function fault(kind: FaultKind, detail: string): Answer {
  return { fault: kind, detail: detail.slice(0, MAX_DETAIL_LENGTH) };
}

function call({ code, request }: Job): Answer {
  const { context, run } = loaded.memo(code);
  steps = 0;
  const result = context
    .newString(request)
    .consume((text) => context.callFunction(run, context.undefined, text));
  if (context.runtime.hasPendingJob()) {
    return fault("host", "it uses import() or promises, which the sandbox does not have");
  }
  const text = result.unwrap().consume(context.getString.bind(context));
  if (text.length <= LIMITS.output) return { text };
  return fault("output", `it gives more than ${LIMITS.output} characters`);
}

/** What was thrown, and on which line of the tools' code. */
function describe(error: unknown): string {
  const thrown = error instanceof Error ? (error.cause ?? error) : error;
  if (typeof thrown !== "object" || thrown === null || !("message" in thrown)) {
    return messageOf(error);
  }
  const line = "stack" in thrown && /tools\.js:(\d+)/.exec(String(thrown.stack))?.[1];
  const name = "name" in thrown ? thrown.name : "Error";
  return `${name}: ${thrown.message}${line ? ` (line ${line})` : ""}`;
}

function answer(job: Job): Answer {
  steps = 0;
  clock = job.time && createClock(job.time);
  let result: Answer;
  try {
    result = call(job);
  } catch (error) {
    const detail = describe(error);
    const tooDeep = /stack overflow|call stack size/i.test(detail);
    // Any other error is the engine's own, and leaves it in no state to go on.
    const kind = error instanceof errors.QuickJSUnwrapError ? "throws" : "memory";
    result = tooDeep ? fault("memory", "it recurses too deeply") : fault(kind, detail);
  }
  // Code can catch the error of a limit, so the limits are read here.
  if (outOfMemory) return fault("memory", `it needs more than ${LIMITS.memoryMb} MB`);
  if (steps <= LIMITS.steps || ("fault" in result && result.fault === "memory")) return result;
  return fault("time", `it takes more than ${LIMITS.steps} steps`);
}

port.on("message", (job: Job) => port.postMessage(answer(job)));
port.postMessage("ready");
