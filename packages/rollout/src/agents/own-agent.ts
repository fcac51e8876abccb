import {
  type Agent,
  type Desk,
  InputError,
  isJsonObject,
  type Turn,
  toJson,
  type View,
} from "@detour/core";
import { asItCame, readTurn, splitThoughts } from "@detour/models";
import { Crash } from "../engine/crash.ts";

/** Text, an assistant message, `{ message, usage }`, or a whole chat completion. */
type Answer = string | object;
type Next = (view: View) => Answer | Promise<Answer>;

/**
 * An agent of your own: a function that gives the next message, an object with such a `next`, or
 * an object whose `run` works through a whole episode and gives its last words.
 */
export type OwnAgent =
  | Next
  | { name?: string; next: Next }
  | { name?: string; run(desk: Desk): Promise<string | undefined> | string | undefined };

function isOwnAgent(value: unknown): value is OwnAgent {
  if (typeof value === "function") return true;
  if (!isJsonObject(value)) return false;
  const methods: unknown[] = [value.next, value.run];
  return methods.some((method) => typeof method === "function");
}

/** As long as the clients of OpenAI and Anthropic wait for one reply. */
export const SILENCE_SECONDS = 600;

/** Does some work, and crashes once it has gone so many seconds without calling `alive`. */
async function unlessHung<T>(seconds: number, work: (alive: () => void) => Promise<T>): Promise<T> {
  let timer: NodeJS.Timeout | undefined;
  const hung = new Promise<never>((_, reject) => {
    const message = `The agent hung: no call and no answer in ${seconds} s. If it is only slow, pass --max-seconds.`;
    timer = setTimeout(() => reject(new Crash(message)), seconds * 1000);
  });
  try {
    return await Promise.race([work(() => timer?.refresh()), hung]);
  } finally {
    clearTimeout(timer);
    timer = undefined;
  }
}

/** An answer that cannot be read is the agent's own failure. */
export function turnOf(answer: unknown): Turn {
  try {
    return readTurn(toJson(answer));
  } catch (error) {
    throw new Crash(error);
  }
}

/**
 * Checks a user's agent, and guards the episode against what it gives, what it changes, and a
 * silence of more than `patience` seconds.
 */
export function adoptAgent(own: unknown, name: string, patience = SILENCE_SECONDS): Agent {
  if (!isOwnAgent(own)) {
    throw new InputError(
      `${name} is no agent. An agent is a function from { messages, tools } to the next ` +
        "message, or an object with run(desk). A module gives it as its default export.",
    );
  }
  if (typeof own !== "function" && "run" in own) {
    return {
      name,
      async run(desk) {
        const words: unknown = await unlessHung(patience, async (alive) => {
          const call: Desk["call"] = (tool, args, said) => {
            alive();
            const seen = desk.call(tool, args, said && splitThoughts(said).text);
            seen.then(alive, () => {});
            return seen;
          };
          return own.run({ ...desk, call, tools: structuredClone(desk.tools) });
        });
        if (typeof words === "string" || words === undefined)
          return splitThoughts(words ?? "").text;
        throw new Crash("The agent's run must give its last words as a string.");
      },
    };
  }
  return {
    name,
    async next({ messages, tools, ...rest }): Promise<Turn> {
      // Copies, because the record is evidence and the tools are shared by every episode.
      const view = { ...structuredClone({ messages: messages.map(asItCame), tools }), ...rest };
      const next = async () => (typeof own === "function" ? own(view) : own.next(view));
      return turnOf(await unlessHung(patience, next));
    },
  };
}
