import {
  type Call,
  type ChangeKind,
  type Conflict,
  type Domain,
  type Random,
  reaches,
  type Setting,
} from "@detour/core";
import { certifyFuture, type Sorted, solutionOf, type Wanted } from "../certify/certify-future.ts";
import { demand, Rejection, replay } from "../certify/replay.ts";
import { type Change, sentenceOf, triggersOf } from "../derive/change.ts";
import { drawChange } from "../derive/draw-change.ts";
import { changesOf } from "./checklist-in.ts";
import { checkOtherChoices } from "./other-choices.ts";

const MAX_TRIES = 40;
const UNBROKEN = "it does not break the repair";

/** A start that has no triggers, and a plan that passes it. */
export interface Opening {
  domain: Domain;
  start: Setting;
  nominal: Call[];
  /** Other plans that pass it. */
  others: Call[][];
  kinds: readonly ChangeKind[];
}

/** One future of an opening, with what is said of it. */
export interface Member extends Sorted {
  conflict?: Conflict;
  change?: { origin: "written" | "derived"; says: string };
}

/** A setting's triggers, and after them those of a change. */
function triggersWith(change: Change, domain: Domain, { triggers }: Setting, follows: boolean) {
  const changes = changesOf(triggers);
  const names = {
    id: `derived_${changes.length + 1}`,
    follows: follows ? changes.at(-1) : undefined,
  };
  return [...triggers, ...triggersOf(change, domain, names)];
}

/** What a derived change makes of an opening, or of a future in which it comes after the others. */
async function withChange(
  { domain, start, nominal }: Pick<Opening, "domain" | "start" | "nominal">,
  change: ReturnType<typeof drawChange>,
  { after, ...wanted }: Wanted & { after?: Pick<Member, "setting" | "conflict" | "change"> } = {},
): Promise<Member> {
  const triggers = triggersWith(change, domain, after?.setting ?? start, after !== undefined);
  const sorted = await certifyFuture({ ...start, triggers }, nominal, domain, wanted);
  const says = [after?.change?.says, sentenceOf(change)].filter(Boolean).join(" Later: ");
  const conflict = after?.conflict ?? change.blows[0].kind.conflict;
  return { ...sorted, conflict, change: { origin: "derived", says } };
}

interface Wishes extends Pick<Wanted, "silent"> {
  /** A biting future whose repair the change must break in turn. */
  after?: Member;
  tries?: number;
}

/** Draws changes until one makes the future that is wanted, whatever the agent chooses. */
export async function deriveFuture(
  future: "harmless" | "biting" | "fatal",
  opening: Opening,
  random: Random,
  { after, silent, tries = MAX_TRIES }: Wishes = {},
): Promise<Member | undefined> {
  const { domain, kinds, start, nominal, others } = opening;
  const calls = after ? solutionOf(after.certificate).slice(after.certificate.divergence) : nominal;
  async function draw() {
    const change = drawChange(future, { domain, kinds, state: start.state, calls }, random);
    if (after) {
      // Most changes miss the repair, and one replay shows that.
      const later = { ...start, triggers: triggersWith(change, domain, after.setting, true) };
      const { end } = await replay(later, domain, solutionOf(after.certificate));
      demand(!reaches(start, end), UNBROKEN);
    }
    const member = await withChange(opening, change, { wanted: [future], after, silent });
    demand(!after || member.replans > after.replans, UNBROKEN);
    await checkOtherChoices(member, others, domain, random);
    return member;
  }
  for (let count = 0; count < tries; count++) {
    const member = await unlessUnsound(domain, draw());
    if (member) return member;
  }
  return undefined;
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
