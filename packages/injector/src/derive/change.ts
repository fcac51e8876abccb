import {
  type Call,
  type ChangeKind,
  type Domain,
  type JsonObject,
  type Trigger,
  withoutSecrets,
} from "@detour/core";

/** When a change comes. */
export type Moment =
  /** Before the agent's first call. */
  | { first: true }
  /** At the write that meets the request, whichever that is. */
  | { passing: true }
  /** After a call, a `wait` or a question, the `nth` time that it is made with these arguments. */
  | { after: string; nth: number; args?: JsonObject; refused?: boolean }
  /** As a tool is called for the `nth` time with these arguments. */
  | { before: string; nth: number; args?: JsonObject; refused?: false };

/** Which records it befalls. The agent's own choice decides which are `chosen`. */
export interface Aim {
  /** One of the chosen records by its place in the order of ids, or all of them. */
  chosen?: number | "all";
  /** Records that are not chosen. */
  others?: string[] | "all";
}

export interface Blow {
  kind: ChangeKind;
  aim: Aim;
  amount?: number;
}

/** What befalls the world at one moment, whoever proposes it. */
export type Change = { moment: Moment } & (
  | { blows: [Blow, ...Blow[]] }
  /** Someone else's calls. They wait for a moment at which the `guards` hold. */
  | { rival: NonNullable<Trigger["rival"]>; guards?: string[] }
  | { fault: NonNullable<Trigger["fault"]> }
);

/** The moment of each write and wait among some calls that succeeded. */
export function momentsOf(
  calls: readonly Call[],
  domain: Domain,
): { at: number; moment: Moment }[] {
  const counts = new Map<string, number>();
  return calls.flatMap(({ tool }, at) => {
    if (tool !== "wait" && domain.tools[tool]?.kind !== "write") return [];
    const nth = (counts.get(tool) ?? 0) + 1;
    counts.set(tool, nth);
    return { at, moment: { after: tool, nth } };
  });
}

/** CEL for the records that a kind of change can befall, of those that the agent has chosen. */
export function chosenRecords({ of, chosen, when = "true" }: ChangeKind): string {
  return `[${chosen}].map(mine, sort(${mapOf(of)}.filter(item, item in mine && (${when}))))[0]`;
}

export const mapOf = (name: string) =>
  /^[a-z_]\w*$/i.test(name) ? `state.${name}` : `state[${JSON.stringify(name)}]`;

function targetsOf({ kind, aim: { chosen, others } }: Blow): string {
  const own = chosenRecords(kind);
  const among = others === "all" ? "" : `item in ${JSON.stringify(others)} && `;
  const rest = `${mapOf(kind.of)}.filter(item, ${among}!(item in mine) && (${kind.when ?? "true"}))`;
  const parts = [
    chosen === "all" && own,
    // An agent that has chosen fewer records loses its last.
    typeof chosen === "number" &&
      `[${own}].map(own, own.filter(item, item == own[min([${chosen}, size(own) - 1])]))[0]`,
    others && `[${kind.chosen}].map(mine, sort(${rest}))[0]`,
  ];
  return parts.filter(Boolean).join(" + ");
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
  const tools = "passing" in moment ? writes : ["after" in moment ? moment.after : moment.before];
  const phase = tools[0] === "wait" ? "wait" : tools[0] === "ask_user" ? "asked" : "after";
  const { args = {}, refused } = "nth" in moment ? moment : {};
  const tests = Object.entries(args)
    .map(([key, value]) => [JSON.stringify(key), JSON.stringify(value)])
    .map(([key, value]) => ` && ${key} in call.args && call.args[${key}] == ${value}`);
  const named = `call.tool in ${JSON.stringify(tools)}`;
  const cue =
    phase === "after" ? `${refused ? "!" : ""}call.ok && ${named}${tests.join("")}` : "true";
  const counters: Trigger[] = [];
  const previous = () => counters.at(-1)?.id ?? follows;
  for (let count = 1; "nth" in moment && count < moment.nth; count++) {
    counters.push({
      id: `${id}_cue${count}`,
      mode,
      phase,
      follows: previous(),
      when: cue,
      effects: [],
    });
  }
  const last = {
    id,
    mode,
    phase: "before" in moment ? "before" : phase,
    follows: previous(),
  } as const;
  return { counters, cue: "before" in moment ? named + tests.join("") : cue, last };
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
  const lands = first.aim.chosen === undefined ? targetsOf(first) : chosenRecords(first.kind);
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
  const when = squeeze(`${cue} && size(${lands}) > 0`);
  const passing = "passing" in moment || undefined;
  return [...counters, { ...last, when, passing, bind, effects }];
}

const ORDINALS = ["", "", "the second ", "the third ", "the fourth ", "the fifth "];

const MAX_ARGS_SHOWN = 120;

function whenOf(moment: Moment): string {
  if ("first" in moment) return "At the start";
  if ("passing" in moment) return "Once the request is met";
  const call = `${ORDINALS[moment.nth] ?? `call ${moment.nth} of `}${"after" in moment ? moment.after : moment.before}`;
  return `${"after" in moment ? "After" : "At"} ${call}`;
}

/** What happens, as in "the flight be cancelled". With a verb such as `will`, it leaves out a rival's arguments. */
export function whatOf(change: Change, verb?: string): string {
  const clause = (subject: string, deed: string) => [subject, verb, deed].filter(Boolean).join(" ");
  if ("fault" in change) return clause("its reply", "be lost");
  if ("blows" in change) {
    const parts = change.blows.map(({ kind, aim, amount }) =>
      clause(subjectOf(kind, aim), kind.can + sizeOf(kind, amount)),
    );
    return parts.join(", and ");
  }
  const calls = change.rival.map(({ tool, args }) => {
    const text = withoutSecrets(JSON.stringify(args));
    return verb
      ? tool
      : `${tool} ${text.length > MAX_ARGS_SHOWN ? `${text.slice(0, MAX_ARGS_SHOWN)}…` : text}`;
  });
  return clause("someone else", `call ${calls.join(", ")}`);
}

/** A change in one plain sentence. */
export const sentenceOf = (change: Change) =>
  `${whenOf(change.moment)}, ${whatOf(change, "will")}.`;

const sizeOf = ({ unit }: ChangeKind, amount?: number) =>
  amount === undefined ? "" : ` by ${amount}${unit ? ` ${unit}` : ""}`;

function subjectOf({ noun }: ChangeKind, { chosen, others }: Aim): string {
  if (others === "all")
    return chosen === undefined ? `every ${noun} that is not in use` : `every ${noun}`;
  const own = chosen === undefined ? [] : `${chosen === "all" ? "each" : "one"} ${noun} in use`;
  const all = [own, (others ?? []).map((id) => `${noun} ${id}`)].flat();
  return `${new Intl.ListFormat("en-GB").format(all)}${all.length > 1 ? " each" : ""}`;
}
