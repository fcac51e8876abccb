import {
  type Case,
  caseSchema,
  type Domain,
  type Expectation,
  InputError,
  parseInput,
  type Trigger,
  toJson,
  upgradeTask,
} from "@detour/core";
import { triggersOf } from "@detour/injector";
import type { WorldSettings, WrittenCase } from "../file/world-schema.ts";
import { SCRATCH } from "../systems/scratch.ts";

function expectationOf(check: WrittenCase["expect"][number]): Expectation {
  const { name, that, module = "", export: exported } = check;
  if (that !== undefined) return { name: name ?? that, that };
  return { name: name ?? (exported === "default" ? module : exported), module, export: exported };
}

/** A case of a world's file as a task. `file` is for messages. */
export function taskOfCase(
  written: WrittenCase,
  {
    state,
    domain,
    file,
    served,
  }: Pick<WorldSettings, "state"> & { domain: Domain; file: string; served: string[] },
): Case {
  const [query, ...turns] = [written.query].flat();
  const user = turns.length > 0 ? { persona: "", facts: [], ...written.user, turns } : written.user;
  const { id, setup, changes, fault, rubric, state: reads = state } = written;
  const place = `${file}: case ${id}`;
  for (const tool of [...changes.map(({ after }) => after), ...(fault ? [fault.tool] : [])]) {
    if (Object.hasOwn(domain.tools, tool) || (tool === "ask_user" && tool !== fault?.tool))
      continue;
    throw new InputError(`${place}: waits for ${tool}, and the agent is offered no such tool.`);
  }
  for (const { tool } of [...setup, ...changes.flatMap(({ calls }) => calls)]) {
    if (served.includes(tool)) continue;
    throw new InputError(`${place}: there is no tool ${tool}. There are: ${served.join(", ")}.`);
  }
  for (const { that = "" } of written.expect) {
    const code = that.replace(/"[^"]*"|'[^']*'/g, "");
    for (const [, part = ""] of code.matchAll(/(?<![.\w])(?:state|initial)\.(\w+)\b(?!\()/g)) {
      if (Object.hasOwn(reads, part)) continue;
      const known = Object.keys(reads).join(", ") || "nothing";
      throw new InputError(`${place}: the state has no ${part}. Under state there is: ${known}.`);
    }
  }

  const triggers = changes.flatMap(({ after, nth, when, calls }, at): Trigger[] => {
    const rival = calls.map((call) => ({ ...call, required: true as const }));
    const change = { moment: { after, nth }, rival, guards: when ? [`(${when})`] : [] };
    return triggersOf(change, domain, { id: `change_${at + 1}` });
  });
  const says = changes
    .map(
      ({ after, calls }) =>
        `After ${after}, someone calls ${calls.map(({ tool }) => tool).join(", ")}.`,
    )
    .join(" ");
  const task = {
    format: 1,
    kind: "case",
    id,
    domain: { name: domain.name, version: domain.version },
    family: fault?.kind,
    change: says ? { origin: "written", says } : undefined,
    query,
    user,
    setup,
    reads,
    expect: written.expect.map(expectationOf),
    rubric,
    triggers,
    fault,
  };
  const named = JSON.stringify(toJson(task)).replace(/\$\{scratch\}/g, SCRATCH);
  return parseInput(caseSchema, upgradeTask(JSON.parse(named), place), place);
}
