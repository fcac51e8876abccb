import {
  type Blueprint,
  type Conflict,
  createRandom,
  type Domain,
  digest,
  parseBlueprint,
  type Random,
  startPrint,
  type Task,
} from "@detour/core";
import { certify, checkControls } from "../certify/certify.ts";
import {
  certifyFuture,
  FUTURE_RULE_VERSION,
  parOf,
  solutionOf,
} from "../certify/certify-future.ts";
import { demand, isSilent, replay } from "../certify/replay.ts";
import { DEFAULT_NODE_LIMIT } from "../certify/search.ts";
import { kindsOf } from "../derive/kinds-of.ts";
import { sealTask, type TaskLabels } from "../tasks/create-task.ts";
import type { DrawOptions, Recipe } from "../tasks/draw-task.ts";
import { drawUntil } from "../tasks/draw-until.ts";
import { CONFLICT_NAMES } from "../triggers/conflict-names.ts";
import { checklistIn, solvable } from "./checklist-in.ts";
import { deriveFuture, type Member, type Opening } from "./derive-future.ts";
import { otherPlans } from "./other-choices.ts";
import { recoveryShape } from "./recovery-shape.ts";
import { checkSet } from "./verify-set.ts";

const MAX_CHANGES = 3;
const CHANCE_OF_ANOTHER = 0.35;
const TRIES_FOR_ANOTHER = 10;
/** How many biting futures are derived, at most, in search of a recovery that is new. */
const MAX_BITES = 6;

export interface SetOptions {
  /** Whether the biting future has the blueprint's own triggers. The default is derived ones. */
  written?: boolean;
  /** The shapes of the recoveries so far. A new one is preferred, and is added. */
  recoveries?: Set<string>;
  /** No derived change is of these conflicts. */
  without?: readonly Conflict[];
  /** The derived changes of the biting future are of this conflict. */
  bite?: Conflict;
}

/** Draws starts from a recipe until one is new, and has all four futures. */
export async function drawSet(recipe: Recipe, options: DrawOptions & SetOptions): Promise<Task[]> {
  const { domain, scenario, level } = recipe;
  const { family, conflict } = scenario;
  const { split, taken, seedQuery, onDiscard } = options;
  async function draw(index: number) {
    const random = createRandom(...options.seed, "set", split, domain.name, family, level, index);
    const blueprint = scenario.build({ random, level, split });
    const print = startPrint({ ...blueprint, goal: blueprint.goal ?? {} });
    demand(!taken?.has(print), "it repeats another start");
    const labels = { conflict, family, seedQuery };
    const set = await createSet(domain, blueprint, labels, { ...options, random });
    taken?.add(print);
    return set;
  }
  return drawUntil(draw, { lack: `${domain.name}: ${family} gave no set`, onDiscard });
}

/** The four futures of a blueprint's start, certified. It throws an `InputError` if one is missing. */
export async function createSet(
  domain: Domain,
  blueprint: Blueprint,
  { id, ...labels }: TaskLabels,
  options: SetOptions & { random: Random },
): Promise<Task[]> {
  const { random, recoveries, without, bite } = options;
  const place = `${domain.name}: the blueprint of ${labels.family ?? id ?? "a set"}`;
  const { phrasing, nominal, reveal, recovery, ...setting } = parseBlueprint(blueprint, place);
  const start = { ...setting, triggers: [], checklist: solvable(setting.checklist) };
  await checkControls(start, nominal, domain);
  const { end } = await replay(start, domain, nominal);
  const kinds = kindsOf(domain, [start.state, end.state]).filter(
    ({ conflict }) => !without?.includes(conflict),
  );
  demand(kinds.length > 0, "nothing in its state can change");
  const others = await otherPlans(start, nominal, domain, random);
  const opening = { domain, start, nominal, others, kinds };

  // Only a domain that lists its moves can prove that none is left.
  const unheralded =
    domain.search && (await deriveFuture("fatal", opening, random, { silent: true }));
  demand(
    unheralded || !domain.search,
    "no change was found that leaves no way, and that no refusal shows",
  );
  const harmless = await deriveFuture("harmless", opening, random);
  demand(harmless, "no change was found that shows and does no harm");
  const bites = kinds.filter(({ conflict }) => conflict === (bite ?? conflict));
  const biting =
    options.written || bites.length === 0
      ? await writtenFuture(opening, { triggers: setting.triggers, reveal, recovery }, labels)
      : await bitingFuture({ ...opening, kinds: bites }, random, recoveries);
  demand(biting, "no change was found that breaks the plan and leaves a way");
  // One of the two must be silent, or an agent could pass the set and never look by itself.
  const fatal =
    (unheralded && biting.silent && (await deriveFuture("fatal", opening, random))) || unheralded;
  const calm: Member = await certifyFuture(start, nominal, domain);

  const set = id ?? `${domain.name}-${digest([start, biting.setting.triggers]).slice(0, 10)}`;
  // Their ids are hashes, so that whoever plays a task by its id cannot read its future there.
  const tasks = [calm, harmless, biting, ...(fatal ? [fatal] : [])].map(
    ({ future, level, change, conflict, ...member }) => {
      const names = { ...labels, phrasing, set, future, level, change };
      const told = { ...names, conflict: conflict ?? biting.conflict ?? labels.conflict };
      const size = fatal ? ({ format: 2 } as const) : ({ format: 3, setSize: 3 } as const);
      return sealTask(domain, { ...size, ...told, ...member.setting }, member.certificate);
    },
  );
  await checkSet(tasks, domain);
  recoveries?.add(await shapeOf(biting, domain));
  return tasks;
}

const shapeOf = ({ setting, certificate }: Member, domain: Domain) =>
  recoveryShape({ ...setting, certificate }, domain);

/** One change that breaks the plan, and at times one or two more that break each repair. */
async function bitingFuture(opening: Opening, random: Random, recoveries?: Set<string>) {
  const isNew = async (member: Member) => !recoveries?.has(await shapeOf(member, opening.domain));
  let first: Member | undefined;
  for (let count = 0; count < MAX_BITES; count++) {
    let member = await deriveFuture("biting", opening, random);
    if (!member) break;
    while (
      member.replans < MAX_CHANGES &&
      (random.chance(CHANCE_OF_ANOTHER) || !(await isNew(member)))
    ) {
      const longer: Member | undefined = await deriveFuture("biting", opening, random, {
        after: member,
        tries: TRIES_FOR_ANOTHER,
      });
      if (!longer) break;
      member = longer;
    }
    if (await isNew(member)) return member;
    first ??= member;
  }
  return first;
}

async function writtenFuture(
  { domain, start, nominal }: Opening,
  { triggers, ...plans }: Pick<Blueprint, "triggers" | "reveal" | "recovery">,
  { conflict, family = "task" }: TaskLabels,
): Promise<Member> {
  const setting = {
    ...start,
    triggers,
    checklist: checklistIn("biting", { ...start, triggers }, domain),
  };
  const limits = { nodes: DEFAULT_NODE_LIMIT };
  const { level, certificate } = await certify(setting, { nominal, ...plans }, domain, limits);
  const par = await parOf(setting, domain, solutionOf(certificate));
  return {
    future: "biting",
    level,
    setting,
    certificate: { ...certificate, rule: FUTURE_RULE_VERSION, par },
    replans: 1,
    silent: isSilent(await replay(setting, domain, nominal)),
    conflict,
    change: { origin: "written", says: `${CONFLICT_NAMES[conflict].says} (${family}).` },
  };
}
