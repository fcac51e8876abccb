import type { Call, Cause, ChangeKind, Conflict, Domain, Setting, Trigger } from "@detour/core";
import { certify, type Sorted, type Wanted } from "../certify/certify.ts";
import { Rejection } from "../certify/replay.ts";
import { type Blow, type Change, triggersOf } from "../derive/change.ts";
import { sentenceOf } from "../derive/say-change.ts";

/** A start that has no triggers, and a plan that passes it. */
export interface Opening {
  domain: Domain;
  start: Setting;
  nominal: Call[];
  /** Other plans that pass it. */
  others: Call[][];
  kinds: readonly ChangeKind[];
  causes: readonly Cause[];
}

/** One future of an opening, with what is said of it. */
export interface Member extends Sorted {
  conflict?: Conflict;
  change?: { origin: "written" | "derived"; says: string };
}

export type Strike = Change & { blows: [Blow, ...Blow[]] };

/** An opening's start with some changes, each of which waits for the one before. */
export function struckBy({ domain, start }: Opening, changes: readonly Change[]): Setting {
  const triggers = changes.flatMap((change, at): Trigger[] =>
    triggersOf(change, domain, {
      id: `change_${at + 1}`,
      follows: at > 0 ? `change_${at}` : undefined,
    }),
  );
  return { ...start, triggers };
}

/** What some changes make of an opening. Of the conflicts that they are, it takes the `liked` one. */
export async function futureOf(
  opening: Opening,
  changes: readonly Strike[],
  { liked, ...wanted }: Wanted & { liked?: Conflict },
): Promise<Member> {
  const { domain, start, nominal } = opening;
  const sorted = await certify(struckBy(opening, changes), { nominal }, domain, wanted);
  const says = changes.map((change, at) => sentenceOf(change, start.state, at > 0)).join(" ");
  const conflicts = changes.flatMap(({ blows }) => blows.map(({ kind }) => kind.conflict));
  // Most causes bring a delay, so another conflict says more.
  const conflict =
    conflicts.find((it) => it === liked) ?? conflicts.find((it) => it !== "ST3") ?? conflicts[0];
  return { ...sorted, conflict, change: { origin: "derived", says } };
}

/**
 * Gives nothing for a change that is rejected. One that was only guessed from the state may also
 * break a tool or a check, and that is no fault of the domain.
 */
export function unlessUnsound<T>(domain: Domain, work: Promise<T>): Promise<T | undefined> {
  return work.catch((error) => {
    const isGuess = !domain.futures?.changes && !domain.rivals;
    if (error instanceof Rejection || isGuess) return undefined;
    throw error;
  });
}

/** The first of some choices of which something sound can be made. */
export async function firstSound<Choice, T>(
  domain: Domain,
  choices: Iterable<Choice>,
  make: (choice: Choice) => Promise<T>,
): Promise<T | undefined> {
  for (const choice of choices) {
    const made = await unlessUnsound(domain, make(choice));
    if (made) return made;
  }
  return undefined;
}
