import {
  type Blueprint,
  type Call,
  type Conflict,
  createRandom,
  type Domain,
  digest,
  domainFor,
  type Level,
  parseBlueprint,
  type Random,
  type Setting,
  startPrint,
  type Task,
} from "@detour/core";
import { certify, checkControls } from "../certify/certify.ts";
import { demand, replay } from "../certify/replay.ts";
import { search } from "../certify/search.ts";
import { plannedWrites } from "../certify/writes.ts";
import { kindsOf } from "../derive/kinds-of.ts";
import { sayPatches } from "../derive/say-change.ts";
import { sealTask, type TaskLabels } from "../tasks/create-task.ts";
import type { DrawOptions, Recipe } from "../tasks/draw-task.ts";
import { drawUntil } from "../tasks/draw-until.ts";
import { CONFLICT_NAMES } from "../triggers/conflict-names.ts";
import { solvable } from "./checklist-in.ts";
import { chosenFuture, fatalFuture, harmlessFuture, momentsOf } from "./draw-futures.ts";
import type { Member, Opening } from "./opening.ts";
import { otherPlans } from "./other-choices.ts";
import { checkSet } from "./verify-set.ts";

const PLAN_NODES = 500;
/** After so many, a start may be that of another level: some are too large to prove anything of. */
const OWN_DRAWS = 3;

export interface SetOptions {
  /** Whether the biting future has the blueprint's own triggers, where the domain names no causes. */
  written?: boolean;
  /** No derived change is of these conflicts. */
  without?: readonly Conflict[];
  /** The biting future is of this conflict. */
  bite?: Conflict;
  /** How many starts to try. */
  draws?: number;
}

/** Whether a recipe's sets may bite with a conflict. Only a draw shows whether one does. */
export const mayBite = ({ scenario, domain }: Recipe, bite: Conflict) =>
  scenario.conflict === bite ||
  (domain.futures?.changes ?? []).some(({ conflict, helps }) => conflict === bite && !helps);

/** Draws starts from a recipe until one is new, and has all four futures. */
export async function drawSet(recipe: Recipe, options: DrawOptions & SetOptions): Promise<Task[]> {
  const { domain, scenario, level } = recipe;
  const { family, conflict } = scenario;
  const { split, taken, seedQuery, onDiscard, draws } = options;
  async function draw(index: number) {
    const random = createRandom(...options.seed, "set", split, domain.name, family, level, index);
    const depths = scenario.levels.filter((it) => it !== "impossible");
    const depth = index < OWN_DRAWS ? level : random.pick([level, ...depths]);
    const blueprint = scenario.build({ random, level: depth, split });
    const print = startPrint({ ...blueprint, goal: blueprint.goal ?? {} });
    demand(!taken?.has(print), "it repeats another start");
    const labels = { conflict, family, seedQuery };
    const set = await createSet(domain, blueprint, labels, { ...options, level, random });
    // What is put at stake makes another start of it.
    const prints = [print, ...set.map(startPrint)];
    demand(!prints.some((it) => taken?.has(it)), "it repeats another start");
    for (const it of prints) taken?.add(it);
    return set;
  }
  return drawUntil(draw, { lack: `${domain.name}: ${family} gave no set`, onDiscard, draws });
}

/** A start in which every way has a step that cannot be taken back, and a plan for it. */
async function atStake(start: Setting, nominal: Call[], domain: Domain) {
  const { stake, facts = [] } = domain.futures ?? {};
  if (!stake) return { start, nominal };
  const checklist = { ...start.checklist, conduct: { facts, warrants: [], stake: stake.rule } };
  const raised = { ...start, checklist, state: structuredClone(start.state) };
  stake.raise?.(raised.state, start.goal, (await replay(start, domain, nominal)).end.state);
  if ((await replay(raised, domain, nominal)).outcome === "pass") return { start: raised, nominal };
  const planned = plannedWrites(nominal, domain);
  const { calls } = await search(raised, domain, { planned, nodes: PLAN_NODES });
  demand(calls, "it has no plan once something is at stake");
  return { start: raised, nominal: calls };
}

async function openingOf(
  given: Setting,
  plan: Call[],
  domain: Domain,
  { without, random }: SetOptions & { random: Random },
): Promise<Opening> {
  const { start, nominal } = await atStake(given, plan, domain);
  await checkControls(start, nominal, domain);
  const { end } = await replay(start, domain, nominal);
  const kinds = kindsOf(domain, [start.state, end.state]).filter(
    ({ conflict }) => !without?.includes(conflict),
  );
  demand(kinds.length > 0, "nothing in its state can change");
  const causes = domain.futures?.causes ?? kinds.map(({ name }) => ({ says: "", brings: [name] }));
  const others = await otherPlans(start, nominal, domain, random);
  return { domain, start, nominal, others, kinds, causes };
}

/** The four futures of a blueprint's start, certified. It throws an `InputError` if one is missing. */
export async function createSet(
  named: Domain,
  blueprint: Blueprint,
  { id, ...labels }: TaskLabels,
  options: SetOptions & { random: Random; level?: Level },
): Promise<Task[]> {
  const { random, bite, level } = options;
  const place = `${named.name}: the blueprint of ${labels.family ?? id ?? "a set"}`;
  const { phrasing, nominal, reveal, recovery, ...setting } = parseBlueprint(blueprint, place);
  const domain = domainFor(named, setting);
  const given = { ...setting, triggers: [], checklist: solvable(setting.checklist) };
  const opening = await openingOf(given, nominal, domain, options);
  const moments = await momentsOf(opening);
  demand(moments.races.length > 0 || !domain.futures?.stake, "its first step cannot be taken back");
  const draw = { opening, moments, random, liked: { conflict: bite ?? labels.conflict, level } };

  // Only a domain that lists its moves can prove that none is left.
  const blocked = domain.search && (await fatalFuture(draw));
  demand(
    blocked || !domain.search,
    "no change was found that leaves no way, and that no refusal shows",
  );
  const bites = opening.kinds.filter(({ conflict }) => conflict === (bite ?? conflict));
  const written = { triggers: setting.triggers, reveal, recovery };
  const biting =
    blocked?.biting ??
    (options.written || bites.length === 0
      ? await writtenFuture(opening, written, labels)
      : await chosenFuture(draw, "biting", bites));
  demand(biting, "no change was found that breaks the plan and leaves a way");
  demand(biting.conflict === (bite ?? biting.conflict), `no change of ${bite} was found`);
  const harmless =
    (blocked?.biting ? undefined : await chosenFuture(draw, "harmless")) ??
    (await harmlessFuture(draw, blocked?.likely ?? [nominal, ...opening.others]));
  demand(harmless, "no change was found that shows and does no harm");
  const calm: Member = await certify(opening.start, opening, domain, { wanted: ["calm"] });

  const set =
    id ?? `${domain.name}-${digest([opening.start, biting.setting.triggers]).slice(0, 10)}`;
  const members = [calm, harmless, biting, ...(blocked ? [blocked.fatal] : [])];
  // Their ids are hashes, so that whoever plays a task by its id cannot read its future there.
  const tasks = members.map(({ future, level, change, conflict, ...member }) => {
    const names = {
      ...labels,
      phrasing,
      set,
      future,
      level,
      change,
      conflict: conflict ?? biting.conflict,
    };
    const setSize = blocked ? undefined : members.length;
    return sealTask(
      domain,
      { format: 3, setSize, ...names, ...member.setting },
      member.certificate,
    );
  });
  await checkSet(tasks, domain);
  return tasks;
}

async function writtenFuture(
  { domain, start, nominal }: Opening,
  { triggers, ...plans }: Pick<Blueprint, "triggers" | "reveal" | "recovery">,
  { conflict }: TaskLabels,
): Promise<Member> {
  const sorted = await certify({ ...start, triggers }, { nominal, ...plans }, domain, {
    wanted: ["biting"],
  });
  const { events } = await replay(sorted.setting, domain, nominal);
  const patches = events.flatMap((it) =>
    it.type === "change" && it.cause === "trigger" ? it.patches : [],
  );
  const what = sayPatches(start.state, patches) || "a tool stops working";
  return {
    ...sorted,
    conflict,
    change: { origin: "written", says: `${CONFLICT_NAMES[conflict].says}: ${what}.` },
  };
}
