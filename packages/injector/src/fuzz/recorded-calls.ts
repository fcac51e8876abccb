import {
  Aliases,
  type Call,
  canonicalJson,
  type Domain,
  dataWithoutSecrets,
  dataWithSecrets,
  type Json,
  mintedPairs,
  observationOf,
  type Setting,
  type ToolResult,
  type Transcript,
} from "@detour/core";
import { endOf } from "@detour/evaluator";
import { openWorld } from "../attempt/start-attempt.ts";
import { step } from "../certify/step.ts";

export interface RecordedCall extends Call {
  result: ToolResult;
}

const BUILT_IN = ["wait", "ask_user"];

/** The calls of an episode that reached its world or its user, or waited. */
export function recordedCalls(transcript: Transcript): RecordedCall[] {
  return transcript.events.flatMap((event) => {
    if (event.type !== "call" || event.raw !== undefined) return [];
    const { tool, args, kind, ok } = event;
    const { result: value = null, error } = observationOf(transcript, event);
    const ran = kind === "other" ? BUILT_IN.includes(tool) && ok : !error?.startsWith("Not run: ");
    const result: ToolResult = error === undefined ? { ok: true, value } : { ok: false, error };
    return ran ? { tool, args, result } : [];
  });
}

export function givesTheSame({ tool, result }: RecordedCall, now: ToolResult): boolean {
  // A stored result may have its keys in another order.
  return (
    BUILT_IN.includes(tool) ||
    JSON.stringify(result) === JSON.stringify(now) ||
    canonicalJson(result) === canonicalJson(now)
  );
}

export const callOf = ({ tool, args }: Call): Call => ({ tool, args });

/** A task as one of its episodes met it. */
export const asMet = (task: Setting, { variant }: Transcript): Setting =>
  variant === "twin" ? { ...task, triggers: [] } : task;

/** What a record and a rehearsal call the same things. The record has marks for its secrets. */
export class Names {
  #aliases = new Aliases();
  readonly #secrets = new Map<string, string>();

  constructor(private readonly domain: Domain) {}

  /** Whether two values are the same, but for ids that each instance makes. It learns those. */
  match(ours: unknown, theirs: unknown): boolean {
    if (!this.domain.mintsIds)
      return canonicalJson(dataWithoutSecrets(ours)) === canonicalJson(theirs);
    const pairs = mintedPairs(dataWithoutSecrets(ours, this.#secrets), dataWithoutSecrets(theirs));
    for (const [token] of pairs ?? []) this.domain.minted?.add(token);
    this.#aliases = this.#aliases.with(pairs ?? []);
    return pairs !== undefined;
  }

  toOurs = <T>(value: T): T => dataWithSecrets(this.#aliases.toOurs(value), this.#secrets);

  toTheirs = <T>(value: T): T =>
    this.domain.mintsIds ? this.#aliases.toTheirs(dataWithoutSecrets(value)) : value;
}

/**
 * Plays a record again in a rehearsal, and gives its calls as they are there. It gives nothing
 * where they no longer have the same results.
 */
export async function relearn(task: Setting, episode: Transcript, domain: Domain) {
  const names = new Names(domain);
  const world = await openWorld(asMet(task, episode), domain, { sightings: false });
  try {
    const end = domain.mintsIds ? endOf(task, episode) : undefined;
    if (end && !names.match(world.state, end.initial)) return undefined;
    const calls: RecordedCall[] = [];
    for (const then of recordedCalls(episode)) {
      const call = names.toOurs(callOf(then));
      const { result } = await step(world, call);
      if (!givesTheSame(then, result) && !names.match(result, then.result)) return undefined;
      calls.push({ ...call, result: BUILT_IN.includes(call.tool) ? then.result : result });
    }
    return end && !names.match(world.state, end.state) ? undefined : { calls, names };
  } finally {
    await world.close();
  }
}

/** Written calls as they are in a rehearsal, given the results by which they named things. */
export async function renamed(
  task: Setting,
  domain: Domain,
  calls: readonly Call[],
  results: readonly Json[],
): Promise<Call[]> {
  const names = new Names(domain);
  const world = await openWorld(task, domain, { sightings: false });
  try {
    const ours: Call[] = [];
    for (const [at, call] of calls.entries()) {
      ours.push(names.toOurs(call));
      const { result } = await step(world, names.toOurs(call));
      if (result.ok && results[at]) names.match(result.value, results[at]);
    }
    return ours;
  } finally {
    await world.close();
  }
}
