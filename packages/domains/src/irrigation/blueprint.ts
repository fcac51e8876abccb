import { type Call, find, type Scenario, sayList, type Trigger } from "@detour/core";
import { disrupt } from "@detour/injector";
import { atEveryLevel, firstChange, type Labels, type Situation } from "../kit/draw-situation.ts";
import { call } from "../kit/records.ts";
import { HOUR, sayTime } from "../kit/times.ts";
import { checklistFor } from "./checks.ts";
import { turnOf } from "./hydraulics.ts";
import { phrases } from "./phrases.ts";
import { Script } from "./script.ts";
import { buildWorld, type IrrigationStart } from "./world.ts";

/** The longest that a change in an easy task holds the water up. */
export const LONGEST_PAUSE = 2 * HOUR;
/** How long a hard task's long watering runs before the second change: past the short ones' end. */
const AFTERSHOCK_MINUTES = 50;

export interface Scene extends Situation {
  world: IrrigationStart;
  /** How many minutes into the first watering the change lands. */
  after: number;
}

export interface Change {
  triggers: Trigger[];
  /** What the agent is left without. The default is the source that it chose. */
  loses?: "source" | "main" | "time";
  /** The quota that a lost source keeps, which the running watering then uses up. */
  dregs?: number;
  /** The quotas of the other sources, if the change alters them. */
  spares?: IrrigationStart["spares"];
}

export interface Family extends Labels {
  /** Whether the world leaves no choice but to use the canal. */
  onCanal?: boolean;
  change(scene: Scene): Change;
}

const lastField = ({ goal }: IrrigationStart) => Object.keys(goal.needs).at(-1) ?? "";

/**
 * Takes whichever of the main and the pump the first change has spared. An agent that waits out
 * the long watering without a look has too little time left to make it up.
 */
function aftershock(world: IrrigationStart, { triggers, loses }: Change): Trigger[] {
  const when = `result.fieldId == '${lastField(world)}'`;
  const bind = { next: "result.sourceId" };
  const cue = { after: "start_watering", when, follows: firstChange(triggers), bind };
  const flag =
    loses === "main" ? "state.sources[next].pumpWorking" : `state.pipes.${world.main}.inService`;
  return disrupt({ id: "overload", cue, landsAt: `firedAt + ${AFTERSHOCK_MINUTES}` }, [
    { set: flag, to: "false" },
  ]);
}

function recoveryFrom(change: Change, scene: Scene): Call[] {
  const { loses = "source", dregs = 0, spares = scene.world.spares } = change;
  const { state, goal, primary, bypass } = scene.world;
  const [fieldId = ""] = Object.keys(goal.needs);
  const { flow } = find(state.fields, fieldId, "field");
  const got = flow * scene.after + dregs;
  const quotas = loses === "source" ? spares : { [primary]: Infinity };
  const script = new Script(scene.world);
  script.credit(fieldId, got);
  script.wait(scene.depth === "hard" ? HOUR / 2 : LONGEST_PAUSE);
  if (loses === "main") script.open(bypass);
  if (scene.depth !== "hard") return script.finish(quotas);

  const [[sourceId, quota] = ["", 0]] = Object.entries(quotas);
  const long = lastField(scene.world);
  const drawn = find(state.fields, long, "field").flow * AFTERSHOCK_MINUTES;
  script.water(long, sourceId, find(goal.needs, long, "field"), AFTERSHOCK_MINUTES);
  script.open(bypass);
  return script.finish(loses === "main" ? spares : { ...spares, [sourceId]: quota - drawn });
}

function nominalPlan(world: IrrigationStart): Call[] {
  const { state, primary } = world;
  const script = new Script(world);
  if (state.sources[primary]?.kind === "canal") script.wait(turnOf(state, state.farm).from);
  return script.finish({ [primary]: Infinity });
}

export function scenarioOf(family: Family): Scenario {
  const { change: changeOf, onCanal = false } = family;
  return atEveryLevel(family, (situation, { random, level, split }) => {
    const { depth, total, withholds } = situation;
    const world = buildWorld(random, depth, onCanal);
    const { time, clock, state, goal } = world;
    const asked = random
      .shuffle(Object.entries(goal.needs))
      .map(([id, volume]) => ({ name: find(state.fields, id, "field").name, volume }));
    const slots = {
      fields: sayList(asked.map(({ name }) => name)),
      amounts: sayList(asked.map(({ name, volume }) => `${volume} m³ on ${name}`)),
      deadline: sayTime(goal.by, clock, random),
    };
    const wording = phrases.write(slots, {
      random,
      split,
      withhold: withholds ? ["amounts"] : [],
    });

    // A change that lands before the next call leaves the proof of impossibility few states.
    const scene = { ...situation, world, after: total ? 2 : random.int(3, 14) };
    const change = changeOf(scene);
    return {
      ...{ time, state, goal, ...wording },
      triggers: [...change.triggers, ...(level === "hard" ? aftershock(world, change) : [])],
      checklist: checklistFor(goal, total ? firstChange(change.triggers) : undefined),
      nominal: nominalPlan(world),
      reveal: ["list_fields", "list_sources", "list_pipes"].map((tool) => call(tool)),
      recovery: total ? [call("wait", { minutes: HOUR })] : recoveryFrom(change, scene),
    };
  });
}
