import type { Clock, Random, TaskTime } from "@detour/core";
import { byId, drawNames, idMaker } from "../kit/records.ts";
import { drawStart, HOUR, toMinutes } from "../kit/times.ts";
import type { Goal, Order, State } from "./state.ts";

/** The steps of every pathway, as places in `goal.orders`. */
export const [DRAW, SCAN, TREATMENT, REVIEW] = [0, 1, 2, 3];

// Everything here is made up, and none of it is clinical guidance.
/** For each step, some procedures, each with its staff, room and equipment. */
const PROCEDURES = [
  ["renal panel", "clotting screen", "blood count"].map(
    (name) => `${name}/phlebotomist/sampling room/centrifuge`,
  ),
  ["CT", "MRI", "PET"].map((name) => `${name} scan/radiographer/imaging suite/${name} scanner`),
  [
    "infusion/nurse/day ward/infusion pump",
    "needle biopsy/surgeon/minor theatre/ultrasound unit",
    "nerve block/anaesthetist/procedure room/fluoroscope",
  ],
  ["discharge review", "cardiac check"].map((name) => `${name}/physician/consulting room/ECG cart`),
];
const SITES = "Ashgrove Bellfield Cedar Dunmore Eastgate Fairview Greenhill Harbour Kingsway";
const LABS = ["Apex Pathology", "Meridian Lab", "Northside Diagnostics", "Unity Lab"];
/** How far a gap may stray from that of a planned pathway, at most. */
const LEEWAY = 30;
/** Well over twice the leeway, so that no slot links two staggered pathways. */
const STAGGER = 100;

export interface Shape {
  /**
   * Whether there are three pathways at different hours, of which no part fits another. Otherwise
   * there are two side by side, whose slots can be mixed.
   */
  staggered: boolean;
  /** Whether each sample can reach either lab. */
  spareCouriers: boolean;
}

/** One good way through the pathway: a slot for each step, and a courier run. */
export interface Way {
  slots: string[];
  run: string;
}

export interface ClinicStart {
  time: TaskTime;
  clock: Clock;
  state: State;
  goal: Goal;
  ways: Way[];
  /** Every run that some good way could use. */
  goodRuns: string[];
  /** The least cover with which every good way can be authorised. */
  enoughCover: number;
}

interface Step {
  procedure: string;
  needs: string[];
  /** Minutes after the first step starts. */
  start: number;
  end: number;
}

/** When each step comes in a pathway, and what happens to the sample in between. */
function drawTimetable(random: Random) {
  const fives = (min: number, max: number) => 5 * random.int(min / 5, max / 5);
  const [minutesEach, toLab] = [fives(30, 40), fives(50, 70)];
  // So little to spare that one more sample in the queue makes the result late.
  const gaps = [0, toLab + minutesEach + 15, fives(60, 90), fives(45, 75)];
  let end = 0;
  const steps = PROCEDURES.map((choices, at): Step => {
    const [procedure = "", ...needs] = random.pick(choices).split("/");
    const start = end + (gaps[at] ?? 0);
    end = start + (at === DRAW ? 15 : fives(20, 40));
    return { procedure, needs, start, end };
  });
  return { steps, gaps, minutesEach, toLab, length: end, fives };
}

function slotMaker(state: State, random: Random) {
  const [slotId, resourceId] = [idMaker(random, "SL"), idMaker(random, "R")];
  const resource = (name: string, siteId: string, shared: boolean) => {
    const known = Object.entries(state.resources).find(
      ([, other]) => shared && other.name === name && other.siteId === siteId,
    );
    const id = known?.[0] ?? resourceId();
    state.resources[id] = { name, siteId, available: true };
    return id;
  };
  return ({ procedure, needs, start, end }: Step, siteId: string, begins: number): string => {
    const [staffId = "", roomId = "", equipmentId = ""] = needs.map((name, at) =>
      resource(name, siteId, at > 0),
    );
    const id = slotId();
    const times = { start: begins + start, end: begins + end };
    state.slots[id] = { procedure, siteId, ...times, staffId, roomId, equipmentId, offered: true };
    return id;
  };
}

function orderFor(patientId: string, procedure: string): Order {
  const arranged = { slotId: null, runId: null, authorisation: null };
  return { patientId, procedure, after: null, sample: null, insured: false, ...arranged };
}

export function buildWorld(random: Random, { staggered, spareCouriers }: Shape): ClinicStart {
  const { time, clock } = drawStart(random, { hour: random.int(9, 14) });
  const { steps, gaps, minutesEach, toLab, length, fives } = drawTimetable(random);
  const midnight = 24 * HOUR - (toMinutes(clock.format(0)) % (24 * HOUR));
  const first = midnight + 7 * HOUR + fives(0, 60);
  const state: State = {
    ...{ sites: {}, resources: {}, slots: {}, runs: {}, labs: {} },
    ...{ patients: {}, orders: {} },
  };

  const [scan = "", treatment = ""] = [SCAN, TREATMENT].map((at) => steps[at]?.procedure);
  const siteId = idMaker(random, "S", [10, 99]);
  const siteIds = random.sample(SITES.split(" "), 5).map((name, at) => {
    const id = siteId();
    // The fourth site's scan fits the cover by itself, but leaves too little for the treatment.
    const scanPrice = at === 3 ? fives(760, 800) : fives(400, 500);
    const tariff = { [scan]: scanPrice, [treatment]: fives(400, 500) };
    state.sites[id] = { name: `${name} Clinic`, open: true, tariff };
    return id;
  });
  const [dear = "", avoid = ""] = siteIds.slice(3);
  const dearest = (procedure: string, sites: string[]) =>
    Math.max(...sites.map((id) => state.sites[id]?.tariff[procedure] ?? 0));
  const enoughCover = dearest(scan, siteIds.slice(0, 3)) + dearest(treatment, siteIds);

  const [patientId = "", otherId = ""] = [0, 1].map(idMaker(random, "P"));
  const [name = "", otherName = ""] = drawNames(random, 2);
  const memberNumber = idMaker(random, "", [100_000, 999_999]);
  const cover = enoughCover + fives(20, 100);
  // A pathway takes two requests, so five allow for one change of plan and one slip.
  const policy = { cover, requestsLeft: staggered ? 5 : random.int(7, 9) };
  state.patients[patientId] = { name, memberNumber: memberNumber(), ...policy };
  const namesake = name.replace(/^\S+/, otherName.split(" ")[0] ?? "");
  state.patients[otherId] = { name: namesake, memberNumber: memberNumber(), ...policy };

  const orderId = idMaker(random, "O");
  const orders = steps.map(orderId);
  for (const [at, { procedure }] of steps.entries()) {
    const [gap = 0, previous] = [gaps[at], orders[at - 1]];
    const window = { least: gap - fives(15, LEEWAY), most: gap + fives(15, LEEWAY) };
    const sample = { viableMinutes: toLab + fives(15, 25), neededFor: orders[SCAN] ?? "" };
    state.orders[orders[at] ?? ""] = {
      ...orderFor(patientId, procedure),
      after: previous ? { orderId: previous, ...window } : null,
      sample: at === DRAW ? sample : null,
      insured: at === SCAN || at === TREATMENT,
    };
  }

  const addSlot = slotMaker(state, random);
  const runId = idMaker(random, "C");
  const labIds = (staggered ? [0, 1, 2] : [0, 1]).map(idMaker(random, "L", [10, 99]));
  const labNames = random.shuffle(LABS);
  const goodRuns: string[] = [];
  const ways = random.shuffle(labIds).map((labId, way): Way => {
    const [home = "", begins] = [siteIds[way], first + (staggered ? way * STAGGER : 0)];
    const drawn = begins + (steps[DRAW]?.end ?? 0);
    const queue = Array.from({ length: random.int(1, 3) }, orderId);
    const startsAt = drawn + toLab - queue.length * minutesEach;
    state.labs[labId] = { name: labNames[way] ?? "", open: true, startsAt, minutesEach, queue };
    const addRun = (to: string, departs: number, arrives: number) => {
      const id = runId();
      state.runs[id] = { siteId: home, labId: to, departs, arrives };
      return id;
    };
    const goodRun = (to: string) => addRun(to, drawn + fives(10, 20), drawn + toLab - fives(0, 10));
    const otherLab = random.pick(labIds.filter((id) => id !== labId));
    const run = goodRun(labId);
    goodRuns.push(run, ...(spareCouriers ? [goodRun(otherLab)] : []));
    // One courier that leaves before the sample is taken, or one that arrives when it has spoilt.
    if (random.chance(0.5)) addRun(otherLab, drawn - fives(10, 15), drawn + fives(25, 40));
    else addRun(otherLab, drawn + fives(25, 40), drawn + toLab + fives(35, 45));

    const slots = steps.map((step, at) => {
      const away = staggered && at === REVIEW && random.chance(0.5);
      return addSlot(step, away ? dear : home, begins + fives(-5, 5));
    });
    if (staggered || way === 0) {
      // What looks like a way round a lost slot: too dear, unwanted, another's, or a little late.
      const [unwanted, taken, late] = random.shuffle(steps.slice(SCAN));
      const elsewhere = siteIds[(way + 2) % 3] ?? "";
      const costly = steps[SCAN];
      if (costly) addSlot(costly, dear, begins + fives(-5, 5));
      if (unwanted) addSlot(unwanted, avoid, begins + fives(-5, 5));
      if (late) addSlot(late, home, begins + STAGGER / 2);
      if (taken) {
        const slotId = addSlot(taken, elsewhere, begins + fives(-5, 5));
        state.orders[orderId()] = { ...orderFor(otherId, taken.procedure), slotId };
      }
    }
    return { slots, run };
  });

  const last = first + (staggered ? 2 * STAGGER : 0) + length;
  const { sites, resources, slots, runs, labs, patients } = state;
  return {
    ...{ time, clock, ways, goodRuns, enoughCover },
    state: {
      ...{ sites: byId(sites), resources: byId(resources), slots: byId(slots) },
      ...{ runs: byId(runs), labs: byId(labs), patients: byId(patients), orders: state.orders },
    },
    goal: { patientId, orders, avoid, finishBy: 15 * Math.ceil(last / 15) + 15 },
  };
}
