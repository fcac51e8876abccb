import { setMaxListeners } from "node:events";
import type {
  Agent,
  Conversation,
  Desk,
  LoopAgent,
  SampledTokens,
  TurnAgent,
  Usage,
  View,
} from "@detour/core";
import { totalUsage } from "@detour/evaluator";
import { HELD } from "@detour/guard";
import { type Attempt, AttemptOver } from "@detour/injector";
import type { Meter } from "@detour/models";
import { blaming, Crash } from "./crash.ts";

/** Time for an aborted request to say that it was the server that used up the time. */
const GRACE_MS = 100;
const OVER = new AttemptOver("The episode is over.");

/** A desk for an agent whose requests Detour sees, though it does not make them. */
export interface MeteredDesk extends Desk {
  /** Adds a request's tokens to the agent's next turn. */
  tally?(usage: Usage): void;
  /** Keeps what the agent and its model said to each other, for the episode's record. */
  keep?(conversations: Conversation[]): void;
  meter?: Meter;
  /** Whether a tool changes nothing, for a server that marks its reads. */
  isRead?(tool: string): boolean;
}

interface DriveOptions {
  seed: number;
  signal?: AbortSignal;
  seconds?: number;
  /** Each turn's sampled tokens are added to it. */
  tokens: SampledTokens[];
  /** A relayed agent's own conversations are added to it. */
  prompts: Conversation[];
}

/** Lets an agent work on an attempt until one of them stops, or the time is up. It gives any crash. */
export async function driveAgent(
  agent: Agent,
  attempt: Attempt,
  options: DriveOptions,
): Promise<Crash | undefined> {
  const { seed, seconds, signal: outer, tokens, prompts } = options;
  const ending = new AbortController();
  // Some clients leave a listener behind for each request. They go with the episode.
  setMaxListeners(0, ending.signal);
  const breakOff = () => ending.abort(outer?.reason);
  outer?.throwIfAborted();
  outer?.addEventListener("abort", breakOff);
  const view = { messages: attempt.messages, tools: attempt.tools, seed, signal: ending.signal };
  let timer: NodeJS.Timeout | undefined;
  const timeUp = new Promise<void>((resolve) => {
    if (seconds === undefined) return;
    timer = setTimeout(() => {
      attempt.stop("time_limit");
      ending.abort(OVER);
      timer = setTimeout(resolve, GRACE_MS);
    }, seconds * 1000);
  });
  try {
    const work =
      "next" in agent
        ? takeTurns(agent, attempt, view, tokens)
        : lendDesk(agent, attempt, view, { prompts, onOver: () => ending.abort(OVER) });
    await Promise.race([work, timeUp]);
  } catch (error) {
    // Whatever an agent throws once it is told to stop, it has not crashed.
    if (outer?.aborted) throw error instanceof Crash ? error.cause : error;
    if (error instanceof Crash) return attempt.stopReason ? undefined : error;
    const isAbort = error === OVER || (error instanceof Error && error.cause === OVER);
    if (!isAbort) throw error;
  } finally {
    ending.abort(OVER);
    clearTimeout(timer);
    outer?.removeEventListener("abort", breakOff);
  }
}

async function takeTurns(agent: TurnAgent, attempt: Attempt, view: View, tokens: SampledTokens[]) {
  while (!attempt.stopReason) {
    view.signal.throwIfAborted();
    const turn = await blaming(() => agent.next({ ...view, messages: [...attempt.messages] }));
    if (attempt.stopReason) return;
    if (turn.tokens) tokens.push(turn.tokens);
    await attempt.act(turn);
  }
}

async function lendDesk(
  agent: LoopAgent,
  attempt: Attempt,
  view: View,
  { prompts, onOver }: Pick<DriveOptions, "prompts"> & { onOver(): void },
) {
  // Agent frameworks make calls side by side, and catch what a tool throws.
  let lastCall: Promise<unknown> = Promise.resolve();
  let fault: unknown;
  const messages = structuredClone(attempt.messages);
  let copied = messages.length;
  const usages: Usage[] = [];
  const used = () => (usages.length > 0 ? totalUsage(usages.splice(0)) : undefined);
  const desk: MeteredDesk = {
    ...view,
    isRead: (tool) => attempt.environment.tools[tool]?.kind === "read",
    tally: (usage) => void usages.push(usage),
    keep: (conversations) => void prompts.push(...conversations),
    messages,
    system: attempt.messages[0]?.content ?? "",
    query: attempt.task.query,
    call(tool, args, words) {
      const observation = lastCall.then(async () => {
        view.signal.throwIfAborted();
        const seen = await attempt.call(tool, args, words, used());
        // An agent that keeps its own history in the list would otherwise find each turn twice.
        const isUntouched = messages.length === copied;
        copied = isUntouched
          ? messages.push(...structuredClone(attempt.messages.slice(copied)))
          : -1;
        return seen;
      });
      lastCall = observation
        .catch((error) => {
          if (!(error instanceof AttemptOver)) fault ??= error;
        })
        .then(() => (attempt.stopReason || fault) && onOver());
      return observation;
    },
  };
  // Where the guard holds its words, or the user has more to say, the agent is run again and told so.
  for (let [query, told] = [desk.query, desk.query]; ; ) {
    let thrown: unknown;
    const answer = await blaming(() => agent.run({ ...desk, query })).catch((error) => {
      if (!attempt.stopReason) thrown = error;
    });
    await lastCall;
    // A tool that broke comes first, since the agent may only have passed that on.
    if (fault || thrown) throw fault ?? thrown;
    const reply = attempt.stopReason ? undefined : await attempt.say(answer ?? "", used());
    if (reply?.startsWith(HELD)) query = `${told}\n\n${reply}`;
    else if (reply === undefined || !attempt.task.user.turns) return;
    else {
      told += `\n\nAssistant: ${answer}\n\nUser: ${reply}`;
      query = told;
    }
    messages.push(...structuredClone(attempt.messages.slice(-2)));
    if (copied >= 0) copied = messages.length;
  }
}
