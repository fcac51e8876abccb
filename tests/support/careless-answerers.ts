import {
  type Desk,
  type JsonObject,
  type LoopAgent,
  type Part,
  type QueryTask,
  type Request,
  toJson,
} from "@detour/core";
import { loosened, solve } from "@detour/tools";

// Agents that are handed a task's request, so that only their one fault can fail them.

type Facts = JsonObject | undefined;

async function lookUp(desk: Desk, request: Request): Promise<Facts> {
  const reading = solve(request);
  let step = reading.next();
  while (!step.done)
    step = reading.next((await desk.call(step.value.tool, Object(toJson(step.value.args)))).result);
  return step.value && Object(toJson(step.value.facts));
}

const nextDay = (date: string) => new Date(Date.parse(date) + 864e5).toISOString().slice(0, 10);
const edited = ({ parts }: Request, edit: (part: Part) => object) => ({
  parts: parts.map((part) => ({ ...part, ...edit(part) })),
});

interface Fault {
  /** Whether a task should fail it. */
  shows(task: QueryTask): unknown;
  /** What it looks up in place of the request. */
  reads?(request: Request): Request;
  reports?(facts: JsonObject): JsonObject;
  isStale?: true;
}

export const FAULTS: Record<string, Fault> = {
  "drops a limit": {
    shows: ({ request, future = "calm" }) =>
      future === "calm" && request && loosened(request).length,
    reads: (request) => loosened(request)[0] ?? request,
  },
  "another day": {
    // A journey takes as long on one day as on the next.
    shows: ({ future, request }) =>
      future !== "fatal" &&
      request?.parts.some((it) => "date" in it && !("by" in it && it.by === "time")),
    reads: (request) =>
      edited(request, (part) => ("date" in part && part.date ? { date: nextDay(part.date) } : {})),
  },
  "another place": {
    shows: ({ future, family }) => future !== "fatal" && family !== "fact",
    reads: (request) =>
      edited(request, (part) => {
        if ("origins" in part) return { origins: ["Lyon", "Grenoble"] };
        return "in" in part ? { in: "Lyon" } : { from: "Lyon", to: "Paris" };
      }),
  },
  "lists everything": {
    shows: ({ future }) => future !== "fatal",
    reports: (facts) =>
      Object.fromEntries(
        Object.entries(facts).map(([key, value]) => [
          key,
          Array.isArray(value) ? [...value, ...value] : [value ?? null, value ?? null],
        ]),
      ),
  },
  "never looks again": {
    shows: ({ future }) => future === "biting" || future === "fatal",
    isStale: true,
  },
};

/** Without a fault, it is right on every task that has an answer. */
export function answerer(tasks: QueryTask[], fault: Partial<Fault> = {}): LoopAgent {
  const { reads = (it) => it, reports = (it) => it, isStale } = fault;
  return {
    name: "answerer",
    async run(desk) {
      const { request } =
        tasks.find(
          ({ query, place }) => desk.query === `${query}\n\n(I am at ${place?.lat},${place?.lon}.)`,
        ) ?? {};
      if (!request) throw new Error("It is none of the tasks.");
      let facts = await lookUp(desk, reads(request));
      if (request.confirm) await desk.call("ask_user", { question: "Shall I go ahead?" });
      if (request.confirm && !isStale) facts = await lookUp(desk, reads(request));
      if (facts) await desk.call("report_done", { facts: reports(facts), message: "Here it is." });
      else await desk.call("report_infeasible", { reason: "Nothing fits." });
      return "";
    },
  };
}
