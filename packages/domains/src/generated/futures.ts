import type { ChangeKind, Futures } from "@detour/core";
import { changesTo } from "../kit/changes-to.ts";
import { call } from "../kit/records.ts";
import { HELD, LEFTOVERS } from "./checks.ts";
import type { State } from "./tools.ts";
import { TRAITS } from "./words.ts";
import { type Field, type GeneratedWorld, type Goal, toolFor } from "./world.ts";

const AMOUNTS = [2, 5, 9];

function changesOf({ noun, scale }: GeneratedWorld, field: Field): ChangeKind[] {
  const { name, is, conflict, words } = field;
  if (!conflict) return [];
  const [change, can] = [
    changesTo("items", noun, HELD),
    `have its ${name} ${TRAITS[conflict].can}`,
  ];
  if (words) {
    return words.map((word) =>
      change(conflict, `${can} ${word}`, { [name]: `'${word}'` }, { name: `${name} = ${word}` }),
    );
  }
  const to = is === "at most" ? `it.${name} + amount` : `max([it.${name} - amount, 0])`;
  const amounts = AMOUNTS.map((amount) => amount * scale);
  return [change(conflict, can, { [name]: to }, { amounts, when: `it.${name} > 0` })];
}

export function futuresOf(world: GeneratedWorld): Futures<State, Goal> {
  const { noun, key, fields } = world;
  const confirm = toolFor(world, "confirm");
  const stake = {
    rule: `Once a ${noun} is confirmed, that cannot be undone.`,
    spends: `c.tool == '${confirm}'`,
  };
  return {
    changes: fields.flatMap((field) => changesOf(world, field)),
    facts: [
      { name: `the ${key} of each ${noun} that is held`, key: noun, type: "ids", values: HELD },
    ],
    stake: confirm ? stake : undefined,
    leftovers: LEFTOVERS,
    limits: ({ limits }) => limits,
    isFinal: ({ tool }) => tool === confirm,
    undo: ({ tool, args }) =>
      tool === toolFor(world, "take") ? call(toolFor(world, "drop"), args) : undefined,
    signs: { [key]: fields.map(({ name }) => name) },
  };
}
