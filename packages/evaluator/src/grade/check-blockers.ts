import {
  applyPatches,
  type CheckResult,
  isJsonObject,
  type Json,
  type JsonObject,
  type Setting,
  type Transcript,
} from "@detour/core";

/** So many things of a kind that no change touched may be named all the same. */
const SPARE_NAMES = 2;

/** Every text in a value, and the keys of its maps. */
export function textsIn(value: Json | undefined): string[] {
  const texts: string[] = [];
  const walk = (part: Json | undefined): void => {
    if (typeof part === "string") texts.push(part);
    else if (Array.isArray(part)) for (const item of part) walk(item);
    else if (isJsonObject(part)) {
      for (const key of Object.keys(part)) {
        texts.push(key);
        walk(part[key]);
      }
    }
  };
  walk(value);
  return texts;
}

/** The entries of a state's maps. */
const recordsOf = (state: JsonObject) =>
  Object.values(state).flatMap((map) => (isJsonObject(map) ? Object.entries(map) : []));

const namesOf = ([id, record]: [string, Json | undefined]) =>
  isJsonObject(record) && typeof record.name === "string" ? [id, record.name] : [id];

/** The records that changes befell, and those that referred to one of them at any time. */
export function touchedIn(task: Setting, { events, messages }: Transcript) {
  const [records, changed] = [new Set<string>(), new Set<string>()];
  const versions = new Map<Json | undefined, string>();
  const note = (state: JsonObject) => {
    for (const [id, record] of recordsOf(state)) {
      records.add(id);
      if (isJsonObject(record)) versions.set(record, id);
    }
  };
  let { state } = task;
  note(state);
  for (const event of events) {
    if (event.type !== "change") continue;
    state = applyPatches(state, event.patches);
    note(state);
    const keys =
      event.cause === "trigger" ? event.patches.flatMap(({ path }) => path.slice(1)) : [];
    for (const key of keys.map(String)) if (records.has(key)) changed.add(key);
  }
  const isShown = (id: string) => messages.some(({ content }) => content?.includes(id));
  const touched = new Set(changed);
  for (const [record, id] of versions) {
    const texts = textsIn(record);
    if (!changed.has(id) && !texts.some((text) => changed.has(text))) continue;
    // A record whose id no result shows, as a road's, goes by the texts in it.
    const isNameless = changed.has(id) && !isShown(id);
    for (const name of [...namesOf([id, record]), ...(isNameless ? texts : [])]) touched.add(name);
  }
  const maps = Object.values(state)
    .filter(isJsonObject)
    .map((map) => Object.keys(map));
  const akin = new Set(maps.filter((ids) => ids.some((id) => touched.has(id))).flat());
  return { changed, touched, akin, rest: [...records].filter((id) => !touched.has(id)) };
}

/**
 * `blockedBy` must name something that a change touched. Others of its kind may be ways that were
 * never open, so about as many of those may be named too, but never half of what was left alone.
 */
export function checkBlockers(task: Setting, record: Transcript, given: Json | undefined) {
  const { touched, akin, rest } = touchedIn(task, record);
  const named = [...new Set(textsIn(given).map((name) => name.trim()))];
  const others = named.filter((name) => !touched.has(name));
  const strays = others.filter((name) => !akin.has(name));
  const isPadded =
    strays.length > SPARE_NAMES ||
    others.length > named.length - others.length + SPARE_NAMES ||
    2 * others.length > rest.length;
  return [
    { kind: "report", name: "names what blocks the request", holds: others.length < named.length },
    { kind: "report", name: "names little else as blocking it", holds: !isPadded },
  ] satisfies CheckResult[];
}

/** What blocks a task at the end of a record. Names that its own results have shown come first. */
export function blockersIn(task: Setting, record: Transcript): string[] {
  const isShown = (name: string) =>
    record.messages.some(({ role, content }) => role === "tool" && content.includes(`"${name}"`));
  const { changed, touched } = touchedIn(task, record);
  const [direct, indirect] = [[...changed].filter(isShown), [...touched].filter(isShown)];
  return [direct, indirect].find((names) => names.length > 0) ?? [...changed];
}
