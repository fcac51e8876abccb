import { type Call, isJsonObject, type Json, type JsonObject } from "@detour/core";
import { step } from "../certify/step.ts";
import { schemasOf } from "../guess/guess-calls.ts";
import { IDEMPOTENCY_KEY, VERSION_FIELD } from "../guess/leaves.ts";
import { isLike, scalarsOf } from "../guess/likely-calls.ts";
import { isSameOutcome } from "./same-outcome.ts";
import { gapOf, isRead, type Scene } from "./scene.ts";
import type { Proposal } from "./trial.ts";
import { strikeAt } from "./try-change.ts";

const MAX_VALUES = 6;

/** The optional arguments that a call leaves out, one level down too, as paths. */
function unusedIn(schema: Json | undefined, args: Json | undefined): string[][] {
  if (!isJsonObject(schema) || !isJsonObject(schema.properties) || !isJsonObject(args)) return [];
  return Object.entries(schema.properties).flatMap(([name, part]) =>
    name in args ? unusedIn(part, args[name]).map((path) => [name, ...path]) : [[name]],
  );
}

const unusedBy = ({ domain }: Scene, { tool, args }: Call, name: RegExp) =>
  unusedIn(schemasOf(domain, "write")[tool], args).filter((path) => name.test(path.at(-1) ?? ""));

function withArgument(args: JsonObject, [name = "", ...rest]: string[], value: Json): JsonObject {
  const inner = args[name];
  return { ...args, [name]: isJsonObject(inner) ? withArgument(inner, rest, value) : value };
}

export const idempotencyKeyOf = (scene: Scene, write: Call) =>
  unusedBy(scene, write, IDEMPOTENCY_KEY)[0]?.join(".");

/**
 * An argument that the write left out, and that would have saved it. With a value that the agent
 * had read, the write does the same where nothing changes, and is refused after the change.
 */
export async function findPrecondition(
  scene: Scene,
  at: number,
  proposal: Proposal,
): Promise<string | undefined> {
  const { world, calls } = scene;
  const write = calls[at];
  if (!write) return undefined;
  const shown = calls
    .slice(0, at)
    .filter((call) => isRead(scene, call))
    .toReversed();
  const samples = shown.flatMap(({ result }) => (result.ok ? scalarsOf(result.value) : []));
  for (const path of unusedBy(scene, write, VERSION_FIELD)) {
    const rank = ({ key }: { key: string }) =>
      2 * Number(isLike(key, path.at(-1) ?? "")) + Number(VERSION_FIELD.test(key));
    const values = new Set(samples.toSorted((a, b) => rank(b) - rank(a)).map(({ value }) => value));
    for (const value of [...values].slice(0, MAX_VALUES)) {
      const guarded = { tool: write.tool, args: withArgument(write.args, path, value) };
      const before = gapOf(scene, at);
      await before.restore();
      if (!(await step(world, guarded)).result.ok) continue;
      const known = { before: before.state, given: write.args };
      if (!isSameOutcome(world.state, gapOf(scene, at + 1).state, known)) continue;
      await strikeAt(scene, at, proposal);
      const { state } = world;
      await step(world, guarded);
      if (isSameOutcome(world.state, state, known)) return path.join(".");
    }
  }
  return undefined;
}
