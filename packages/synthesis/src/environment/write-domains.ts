import { join } from "node:path";
import { DOMAINS_FOLDER, writeDomainFolder } from "../domain/domain-folder.ts";
import type { Subject } from "../injection/order.ts";
import { Rejection, Unfinished } from "../rejection.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import { findingOf, isUnfinished, type Workshop } from "../workshop.ts";
import type { Group } from "./group-queries.ts";
import { nearCopies } from "./near-copies.ts";
import { writeEnvironment } from "./write-environment.ts";

interface Options {
  sandbox: Sandbox;
  writtenBy: string;
  takenNames: readonly string[];
  /** The run's. */
  folder: string;
}

/** Has each group's domain written, and stores those that are no near-copy of an earlier one. */
export async function writeDomains(
  found: readonly Group[],
  workshop: Workshop,
  options: Options,
): Promise<Subject[]> {
  const { takenNames, folder } = options;
  const { findings } = workshop;
  const taken = [...takenNames, ...found.map(({ name }) => name)];
  const groups = found.map((group) =>
    takenNames.includes(group.name) ? { ...group, name: freeName(group.name, taken) } : group,
  );
  const written = await workshop.each("environments", groups, (group) =>
    workshop.attempt(group.name, async (writer) => ({
      domain: await writeEnvironment(group, writer, options),
      queries: group.queries,
    })),
  );

  // A domain after an unfinished one may prove to be its copy, when its tasks have been paid for.
  const unfinished = new Set(findings.filter(isUnfinished).map(({ item }) => item));
  const gap = groups.findIndex(({ name }) => unfinished.has(name));
  const held = gap < 0 ? [] : written.splice(gap);
  const ready = written.filter((subject) => subject !== undefined);
  const copies = nearCopies(ready.map(({ domain }) => domain.source));

  const subjects: Subject[] = [];
  for (const [at, subject] of ready.entries()) {
    const { name, source } = subject.domain;
    const likeness = copies[at];
    if (likeness) {
      const copy = new Rejection("compare", "it is a near-copy of another domain", likeness);
      findings.push(findingOf(name, copy));
      continue;
    }
    await writeDomainFolder(join(folder, DOMAINS_FOLDER), source);
    subjects.push(subject);
  }
  const waits = new Unfinished("compare", "it waits for the domains before it");
  for (const subject of held) if (subject) findings.push(findingOf(subject.domain.name, waits));
  return subjects;
}

function freeName(name: string, taken: readonly string[], number = 2): string {
  return taken.includes(`${name}-${number}`)
    ? freeName(name, taken, number + 1)
    : `${name}-${number}`;
}
