import type { Clock, Random, TaskTime } from "@detour/core";
import { byId, drawNames, idMaker } from "../kit/records.ts";
import { DAY, drawStart, HOUR, toMinutes } from "../kit/times.ts";
import { COLLECTION_MINUTES, LOCAL_DRIVE, updateForecast } from "./routes.ts";
import type { Goal, Job, State } from "./state.ts";

/** A trade, the part that the new job needs, and one that is nearly it. */
const TRADES = [
  ["refrigeration", "compressor relay", "compressor valve"],
  ["lifts", "door drive board", "door drive belt"],
  ["boilers", "burner controller", "burner nozzle"],
  ["fire alarms", "loop card", "loop isolator"],
];
const SIDELINES = ["plumbing", "access control", "ventilation", "lighting", "metering"];
const DISTRICTS = "Northfield Eastbank Westmoor Southgate Millbrook Highcliff Oakridge".split(" ");
const OWNERS = "Alder Birch Corner Crown Delta Empire Falcon Granite Harbour Ivy Juniper Kestrel";
const PREMISES = "Bakery Hotel Library Garage Pharmacy School Gym Cinema Brewery Hostel".split(" ");
/** The length of an emergency call-out. With its drive, it is more than any way has to spare. */
export const CALL_OUT_MINUTES = 30;

export interface Shape {
  /** How many technicians could do the new job. */
  ways: number;
  /** Where each of them finds the part. */
  supply: "van" | "depot" | "runner";
  /** Whether a free part also waits in the centre of town, within everyone's reach. */
  spare: boolean;
  /** From this way on, a job is in the way and must go to the relief technician. */
  clashesFrom: number;
  /** Whether the new job takes whoever does it past the end of their shift. */
  overtime: boolean;
  approvals: number;
}

/** One good way to fit the new job in. */
export interface Way {
  technicianId: string;
  /** The part to collect, and the place of that stop. */
  collection?: { partId: string; position: number };
  /** The job that must make room. */
  clash?: string;
  overtime: number;
}

export interface FieldServiceStart {
  time: TaskTime;
  clock: Clock;
  state: State;
  goal: Goal;
  ways: Way[];
  /** The technician who can take over any one job that is in the way. */
  relief: string;
  /** A depot too far out for anyone to fetch a part in time. */
  remote: { storeId: string; districtId: string };
}

/** Adds records to a state, each under a new id. */
function registrar(state: State, random: Random) {
  const adder = <T>(records: Record<string, T>, prefix: string, range?: [number, number]) => {
    const nextId = idMaker(random, prefix, range);
    return (record: T) => {
      const id = nextId();
      records[id] = record;
      return id;
    };
  };
  const [district, job] = [adder(state.districts, "D", [10, 99]), adder(state.jobs, "J")];
  const part = adder(state.parts, "P");
  const owners = random.shuffle(OWNERS.split(" "));
  const customer = () => `${owners.pop()} ${random.pick(PREMISES)}`;
  const plain = { partType: null, promisedTo: null, purchaseOrder: null };
  return {
    customer,
    technician: adder(state.technicians, "T", [10, 99]),
    store: adder(state.stores, "S", [10, 99]),
    district: (name: string, roadMinutes: number, detourMinutes: number) =>
      district({ name, roadMinutes, detourMinutes, roadOpen: true }),
    part: (type: string, at: string, heldFor: string | null = null) =>
      part({ type, at, heldFor, jobId: null }),
    /** A job that can start from `opens` to `latest`. */
    job: (
      work: Pick<Job, "skill" | "districtId" | "minutes"> & Partial<Job>,
      [opens, latest]: [number, number],
    ) => job({ customer: customer(), ...plain, opens, due: latest + work.minutes, ...work }),
  };
}

export function buildWorld(random: Random, shape: Shape): FieldServiceStart {
  const fives = (min: number, max: number) => 5 * random.int(min / 5, max / 5);
  const { time, clock } = drawStart(random, { hour: random.int(12, 15) });
  const tomorrow = DAY - (toMinutes(clock.format(0)) % DAY);
  const forecast = { visits: {}, homeAt: {} };
  const state: State = {
    districts: {},
    technicians: {},
    jobs: {},
    stores: {},
    parts: {},
    approvalsLeft: shape.approvals,
    forecast,
  };
  const add = registrar(state, random);
  const [trade = "", partType = "", nearMiss = ""] = random.pick(TRADES);
  const [names, places] = [drawNames(random, 8), random.shuffle(DISTRICTS)];
  const sidelines = random.sample(SIDELINES, shape.ways);
  const centre = add.district("Centre", 0, 0);
  const addStore = (
    kind: "depot" | "runner",
    districtId: string,
    opens: number,
    closes: number,
  ) => {
    const name =
      kind === "depot" ? `${state.districts[districtId]?.name} depot` : `Runner ${names.pop()}`;
    return add.store({ name, kind, districtId, opens, closes, working: true });
  };

  // The whole day is laid out round the last minute at which the new job can start.
  const [latest, length] = [
    tomorrow + 9 * HOUR + 30 + 15 * random.int(0, 4),
    15 * random.int(6, 8),
  ];
  const purchaseOrder = String(random.int(40_000, 89_999));
  const request = { skill: trade, districtId: centre, minutes: length, partType, purchaseOrder };
  const jobId = add.job(request, [latest - 30, latest + 15 * random.int(4, 12)]);
  const fetching = shape.supply === "van" ? 0 : LOCAL_DRIVE + COLLECTION_MINUTES;

  const ways = sidelines.map((skill, way): Way => {
    const [road, early, late] = [fives(25, 40), fives(40, 60), fives(150, 230)];
    const districtId = add.district(places[way] ?? "", road, road + fives(30, 50));
    const arrival = latest - fives(0, 10);
    const shiftStart = arrival - road - fetching - early - LOCAL_DRIVE;
    const back = arrival + length + road;
    const overtime = shape.overtime ? fives(15, 25) : 0;
    const shiftEnd = back + late + LOCAL_DRIVE + (overtime > 0 ? -overtime : fives(0, 30));
    const route: string[] = [];
    const technicianId = add.technician({
      ...{ name: names[way] ?? "", skills: random.shuffle([trade, skill]), districtId },
      ...{ shiftStart, shiftEnd, overtimeAllowance: fives(45, 90), overtimeBooked: 0, route },
    });
    const own = { skill, districtId, promisedTo: technicianId };
    const first = add.job({ ...own, minutes: early }, [shiftStart, shiftStart + 75]);
    const last = add.job({ ...own, minutes: late }, [latest + HOUR, back + fives(10, 20)]);
    const clash =
      way >= shape.clashesFrom
        ? add.job({ skill, districtId, minutes: HOUR }, [latest - 10, latest + 30])
        : undefined;
    route.push(first, ...(clash ? [clash] : []), last);
    if (shape.supply === "van") {
      add.part(partType, technicianId);
      return { technicianId, clash, overtime };
    }
    // A store is open only before the first job or only after it.
    const position = random.int(1, 2);
    const opens = shiftStart + (position === 1 ? 0 : early + LOCAL_DRIVE);
    const closes = opens + (position === 1 ? fives(25, 45) : fives(30, 120));
    const partId = add.part(partType, addStore(shape.supply, districtId, opens, closes));
    return { technicianId, collection: { partId, position }, clash, overtime };
  });

  const route: string[] = [];
  const relief = add.technician({
    ...{ name: names[3] ?? "", skills: sidelines, districtId: centre, route },
    ...{ shiftStart: latest - HOUR, shiftEnd: latest + 7 * HOUR },
    ...{ overtimeAllowance: fives(0, 60), overtimeBooked: 0 },
  });
  const afternoon = { skill: random.pick(sidelines), districtId: centre, promisedTo: relief };
  const from = latest + 3 * HOUR;
  route.push(add.job({ ...afternoon, minutes: fives(90, 180) }, [from, from + fives(15, 45)]));

  // Parts that look like a way out: another customer's, the wrong kind, and one too far off.
  const allDay = [tomorrow + 7 * HOUR, tomorrow + 17 * HOUR] as const;
  const central = addStore("depot", centre, ...allDay);
  add.part(partType, central, add.customer());
  add.part(nearMiss, random.pick([central, ...ways.map(({ technicianId }) => technicianId)]));
  if (shape.spare) {
    const waiting = [latest - HOUR, latest + fives(0, 60)] as const;
    add.part(
      partType,
      shape.supply === "runner" ? addStore("runner", centre, ...waiting) : central,
    );
  }
  const districtId = add.district(places.at(-1) ?? "", fives(45, 70), 2 * HOUR);
  const remote = { districtId, storeId: addStore("depot", districtId, ...allDay) };
  add.part(partType, remote.storeId);

  const { districts, technicians, jobs, stores, parts } = state;
  const sorted = {
    ...state,
    ...{ districts: byId(districts), technicians: byId(technicians), jobs: byId(jobs) },
    ...{ stores: byId(stores), parts: byId(parts) },
  };
  updateForecast(sorted);
  const goal = { jobId, finishBy: latest + length };
  return { time, clock, state: sorted, goal, ways, relief, remote };
}
