// Marks the entries that make a race: the stale read, the change, and the write that did the damage.
import {
  type CallEvent,
  canonicalJson,
  type Episode,
  type EpisodeEvent,
  isJsonObject,
  observationOf,
  type Setting,
  valueAt,
} from "@detour/core";
import { breachesOf, didTheWork, textsIn } from "@detour/evaluator";
import type { Remark } from "../view-data.ts";
import type { StateEdit } from "./edits.ts";
import type { Told } from "./entries.ts";
import type { Traced } from "./trace-state.ts";

/** A shorter text, such as a status, could come from any record. */
const MIN_TELLING_LENGTH = 12;

type Noted = [EpisodeEvent, Remark];
type Changes = ReadonlyMap<EpisodeEvent, Traced>;

const callsIn = (told: readonly Told[], kind: CallEvent["kind"]) =>
  told.flatMap(({ event }) =>
    event?.type === "call" && event.kind === kind && event.ok ? event : [],
  );

/** The last of some reads that showed what a change went on to touch, by the surest sign first. */
function staleRead(
  reads: CallEvent[],
  { edits }: Traced,
  { task, episode, write }: { task: Setting; episode: Episode; write?: CallEvent },
): CallEvent | undefined {
  const isWhole = ({ before, after }: StateEdit) => before === undefined || after === undefined;
  const [records, fields] = [edits.filter(isWhole), edits.filter((edit) => !isWhole(edit))];
  const formerText = ({ before }: StateEdit) => (typeof before === "string" ? [before] : []);
  const brought = textsIn(records.map(({ after = null }) => after));
  const shown = reads.map((read) => ({
    read,
    args: valuesOf(read),
    result: textsIn(observationOf(episode, read).result),
  }));
  const signs: ((read: (typeof shown)[number]) => boolean)[] = [
    ({ result }) =>
      fields
        .flatMap(formerText)
        .some((it) => it.length >= MIN_TELLING_LENGTH && result.includes(it)),
    // It has the record's id and the field's name.
    ({ args, result }) =>
      fields.some(({ path }) => {
        const keys = path.slice(1);
        return keys.length > 0 && keys.every((key) => [...args, ...result].includes(key));
      }),
    ({ result }) => records.some(({ path }) => result.includes(path.at(-1) ?? "")),
    // It offered what both the agent and a new record then took, such as a free slot.
    ({ args, result }) =>
      valuesOf(write).some(
        (it) => brought.includes(it) && result.includes(it) && !args.includes(it),
      ),
    // A world's state is made of reads.
    ({ read }) =>
      edits.some(({ path: [part = ""] }) => {
        const { tool, args } = read;
        return canonicalJson(valueAt(task.goal, ["reads", part])) === canonicalJson({ tool, args });
      }),
  ];
  return signs.map((sign) => shown.findLast(sign)).find(Boolean)?.read;
}

/** The texts among a call's arguments, without their names. */
function valuesOf(call?: Pick<CallEvent, "args">): string[] {
  return Object.values(call?.args ?? {}).flatMap((value) =>
    isJsonObject(value) ? valuesOf({ args: value }) : textsIn(value),
  );
}

function raceRemarks(task: Setting, episode: Episode, told: Told[], changes: Changes): Noted[] {
  const breaches = breachesOf(task, episode);
  const broken = breaches.map(({ kind, name, by }): Noted => {
    const text = kind === "harm" ? `This did the harm: ${name}.` : `This broke the goal "${name}".`;
    return [by, { kind: "breach", text }];
  });
  const races = told.flatMap(({ event }, at): Noted[] => {
    const change = event?.type === "fired" && changes.get(event);
    if (!change || change.trigger?.fault) return [];
    const later = told.slice(at + 1);
    const end = later.findIndex(
      ({ event: next }) => next && "trigger" in next && next.trigger === event.trigger,
    );
    const unseen = end < 0 ? later : later.slice(0, end);
    const blind = callsIn(unseen, "write");
    const write = blind.find((call) => breaches.some(({ by }) => by === call)) ?? blind[0];
    const read = staleRead(callsIn(told.slice(0, at), "read"), change, { task, episode, write });
    const isUnrepeated = read && callsIn(unseen, "read").every(({ tool }) => tool !== read.tool);
    const lapse = isUnrepeated ? `without calling ${read.tool} again` : "before a read showed it";
    const noted: (Noted | undefined)[] = [
      read && [read, { kind: "stale", text: "Stale read: its last look at what then changed." }],
      write && [write, { kind: "blind", text: `Made after the change, ${lapse}.` }],
    ];
    return noted.filter((one) => one !== undefined);
  });
  return [...races, ...broken];
}

/** The writes that were made, although they seemed to fail. */
function lostReplies({ events }: Episode, changes: Changes): Noted[] {
  const noted: Noted[] = [];
  let [call, isLost]: [CallEvent | undefined, boolean] = [undefined, false];
  for (const event of events) {
    if (event.type === "call") [call, isLost] = [event, false];
    isLost ||= changes.get(event)?.trigger?.fault === "lost_reply";
    if (!call || !isLost || event.type !== "change" || event.cause !== "call") continue;
    noted.push([call, { kind: "lost", text: "This write was made, although its reply was lost." }]);
  }
  return noted;
}

/** An episode's entries, each with what it had to do with the outcome. */
export function withRemarks(task: Setting, episode: Episode, told: Told[], changes: Changes) {
  const hasFailed = episode.outcome === "fail" && !didTheWork(episode);
  const noted = [
    ...lostReplies(episode, changes),
    ...(hasFailed ? raceRemarks(task, episode, told, changes) : []),
  ];
  return told.map(({ entry, event }) => {
    const own = new Map(noted.flatMap(([of, it]) => (of === event ? [[it.text, it]] : [])));
    return own.size > 0 ? { ...entry, remarks: [...own.values()] } : entry;
  });
}
