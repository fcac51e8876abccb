import type { ChangeKind, Domain, JsonObject, Trigger } from "@detour/core";

/** When a change comes. */
export type Moment =
  /** Before the agent's first call. */
  | { first: true }
  /** At the write that meets the request, whichever that is. */
  | { passing: true }
  /**
   * The `nth` time that the agent's reads go stale, at a write or a question, from its first write
   * on. It waits until the agent has chosen one of the `awaited` records, so stalling draws nothing out.
   */
  | { pause: true; nth: number; awaited?: Blow[]; args?: undefined; refused?: undefined }
  /** After a call, a `wait` or a question, the `nth` time that it is made with these arguments. */
  | { after: string; nth: number; args?: JsonObject; refused?: boolean }
  /** As a tool is called for the `nth` time with these arguments. */
  | { before: string; nth: number; args?: JsonObject; refused?: false };

/** A record by its id, or those that the agent has chosen: one by its place in the order of ids, or all. */
export type Aim = { id: string } | { chosen: number | "all" };

export interface Blow {
  kind: ChangeKind;
  aim: Aim;
  amount?: number;
}

/** What befalls the world at one moment, whoever proposes it. */
export type Change = { moment: Moment } & (
  | { blows: [Blow, ...Blow[]]; cause?: string }
  /** Someone else's calls. They wait for a moment at which the `guards` hold. */
  | { rival: NonNullable<Trigger["rival"]>; guards?: string[] }
  | { fault: NonNullable<Trigger["fault"]> }
);

/** CEL for the records that a kind of change can befall, of those that the agent has chosen. */
export function chosenRecords({ of, chosen, when = "true" }: ChangeKind): string {
  return `[${chosen}].map(mine, sort(${mapOf(of)}.filter(item, item in mine && (${when}))))[0]`;
}

export const mapOf = (name: string) =>
  /^[a-z_]\w*$/i.test(name) ? `state.${name}` : `state[${JSON.stringify(name)}]`;

/** CEL for whether the agent has chosen the record that a blow is aimed at. */
export const isChosen = ({ kind, aim }: Blow) =>
  "id" in aim ? `${JSON.stringify(aim.id)} in (${kind.chosen})` : "true";

function targetsOf({ kind, aim }: Blow): string {
  if ("id" in aim) {
    return `[${JSON.stringify(aim.id)}].filter(item, item in ${mapOf(kind.of)} && (${kind.when ?? "true"}))`;
  }
  const own = chosenRecords(kind);
  if (aim.chosen === "all") return own;
  // An agent that has chosen fewer records loses its last.
  return `[${own}].map(own, own.filter(item, item == own[min([${aim.chosen}, size(own) - 1])]))[0]`;
}

const squeeze = (source: string) => source.replace(/\s+/g, " ");

interface Names {
  id: string;
  follows?: string;
}

/** The triggers that count up to a moment, and the cue of the one that comes at it. */
function cueOf(moment: Moment, domain: Domain, { id, follows }: Names) {
  const mode = "always_once";
  if ("first" in moment)
    return { counters: [], cue: "true", last: { id, mode, phase: "before", follows } as const };
  const writes = Object.keys(domain.tools).filter((tool) => domain.tools[tool]?.kind === "write");
  const tools = "after" in moment ? [moment.after] : "before" in moment ? [moment.before] : writes;
  const phase =
    "pause" in moment
      ? "pause"
      : tools[0] === "wait"
        ? "wait"
        : tools[0] === "ask_user"
          ? "asked"
          : "after";
  const { args = {}, refused } = "nth" in moment ? moment : {};
  const tests = Object.entries(args)
    .map(([key, value]) => [JSON.stringify(key), JSON.stringify(value)])
    .map(([key, value]) => ` && ${key} in call.args && call.args[${key}] == ${value}`);
  const named = `call.tool in ${JSON.stringify(tools)}`;
  const cue =
    phase === "after" ? `${refused ? "!" : ""}call.ok && ${named}${tests.join("")}` : "true";
  const counters: Trigger[] = [];
  const previous = () => counters.at(-1)?.id ?? follows;
  const next = () => (phase === "pause" && !previous() ? 'call.tool != "ask_user"' : cue);
  for (let count = 1; "nth" in moment && count < moment.nth; count++) {
    counters.push({
      id: `${id}_cue${count}`,
      mode,
      phase,
      follows: previous(),
      when: next(),
      effects: [],
    });
  }
  const last = {
    id,
    mode,
    phase: "before" in moment ? "before" : phase,
    follows: previous(),
  } as const;
  const awaited = ("pause" in moment && moment.awaited?.map(isChosen).join(" || ")) || undefined;
  const own = "before" in moment ? named + tests.join("") : next();
  return { counters, cue: awaited ? `${own} && (${awaited})` : own, last };
}

/** The triggers that make a change. The last has the given id. */
export function triggersOf(change: Change, domain: Domain, names: Names): Trigger[] {
  const { counters, cue, last } = cueOf(change.moment, domain, names);
  if ("fault" in change)
    return [...counters, { ...last, when: cue, fault: change.fault, effects: [] }];
  if ("rival" in change) {
    const when = [cue, ...(change.guards ?? [])].join(" && ");
    return [...counters, { ...last, when, rival: change.rival, effects: [] }];
  }
  const { moment, blows } = change;
  const [first] = blows;
  const lands = "id" in first.aim ? "" : ` && size(${chosenRecords(first.kind)}) > 0`;
  const bind = Object.fromEntries(blows.map((blow, at) => [`hit${at}`, squeeze(targetsOf(blow))]));
  const effects = blows.flatMap(({ kind, amount = 0 }, at) => {
    const sized = (source: string) =>
      squeeze(source).replace(/\bamount\b(?<![.']amount)/g, String(amount));
    return kind.effects.map((effect) => {
      if ("disable" in effect || "enable" in effect) return effect;
      const each = effect.each ?? `hit${at}`;
      if ("set" in effect) return { ...effect, each, to: sized(effect.to) };
      return "insert" in effect
        ? { ...effect, each, value: sized(effect.value) }
        : { ...effect, each };
    });
  });
  const when = squeeze(cue + lands);
  const passing = "passing" in moment || undefined;
  return [...counters, { ...last, when, passing, bind, effects }];
}
