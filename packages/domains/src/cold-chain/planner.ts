import { type Done, type Perform, type Planner, type Senses, sayList, sum } from "@detour/core";
import { z } from "zod";
import { hearTime, toMinutes } from "../kit/times.ts";
import { phrases } from "./phrases.ts";
import { COOLANT_MINUTES, HANDOFF_MINUTES, isLive } from "./shipments.ts";

const MAX_LOADS = 4;

const time = z.string().transform(toMinutes);
const siteSchema = z.object({
  ...{ siteId: z.string(), name: z.string(), coldRoom: z.boolean() },
  freePacks: z.number().default(0),
});
const lotSchema = z.object({
  ...{ lotId: z.string(), siteId: z.string() },
  ...{ freeDoses: z.number(), minutesLeft: z.number() },
});
const runSchema = z.object({
  ...{ runId: z.string(), from: z.string(), to: z.string(), status: z.string() },
  ...{ departs: time, arrives: time, chilled: z.boolean(), doorMinutes: z.number() },
  ...{ freeRoom: z.number(), overloadedBy: z.number().default(0) },
});
const shipmentSchema = z.object({
  ...{ shipmentId: z.string(), lotId: z.string(), runIds: z.array(z.string()), doses: z.number() },
  ...{ coolant: z.boolean(), status: z.string(), lot: lotSchema, runs: z.array(runSchema) },
});

type Shipment = z.infer<typeof shipmentSchema>;
type Request = { clinic: string; product: string; doses: number; dueBy: number };
/** `packFrom` is the depot whose coolant it needs. */
type Path = { lotId: string; runIds: string[]; packFrom?: string };
type Load = Path & { doses: number };
/** Doses by lot, room by run and packs by depot. */
type Supply = Record<string, number>;

/** Reads the ways to the clinic, and what there would be if the request had nothing booked. */
async function look({ read, time: today }: Senses, { clinic, product, dueBy }: Request) {
  const shipments = await read("list_shipments", {}, z.array(shipmentSchema));
  const sites = await read("list_sites", {}, z.array(siteSchema));
  const lots = await read("list_stock", { product }, z.array(lotSchema));
  const runs = (await read("list_runs", {}, z.array(runSchema))).filter(
    ({ status, departs }) => status === "scheduled" && departs > toMinutes(today()),
  );
  const clinicId = sites.find(({ name }) => name === clinic)?.siteId;
  const booked = shipments.filter((one) => isLive(one) && one.runs.at(-1)?.to === clinicId);

  const supply: Supply = Object.fromEntries([
    ...lots.map(({ lotId, freeDoses }) => [lotId, freeDoses]),
    ...runs.map(({ runId, freeRoom, overloadedBy }) => [runId, freeRoom - overloadedBy]),
    ...sites.map(({ siteId, freePacks }) => [siteId, freePacks]),
  ]);
  for (const { lotId, runIds, doses, coolant, lot } of booked) {
    for (const id of [lotId, ...runIds]) supply[id] = (supply[id] ?? 0) + doses;
    supply[lot.siteId] = (supply[lot.siteId] ?? 0) + Number(coolant);
  }

  const warmth = (run: (typeof runs)[number]) =>
    run.doorMinutes + (run.chilled ? 0 : run.arrives - run.departs);
  const journeys = runs.flatMap((first) => {
    const cooled = sites.some(({ siteId, coldRoom }) => siteId === first.to && coldRoom);
    const relays = runs
      .filter(
        ({ from, departs }) => from === first.to && departs - first.arrives >= HANDOFF_MINUTES,
      )
      .map((next) => ({ legs: [first, next], wait: cooled ? 0 : next.departs - first.arrives }));
    return [{ legs: [first], wait: 0 }, ...relays]
      .filter(({ legs }) => legs.some(({ to, arrives }) => to === clinicId && arrives <= dueBy))
      .map(({ legs, wait }) => ({ from: first.from, legs, warm: wait + sum(legs.map(warmth)) }));
  });
  const paths = lots.flatMap(({ lotId, siteId, minutesLeft }) =>
    journeys
      .filter(({ from, warm }) => from === siteId && warm <= minutesLeft + COOLANT_MINUTES)
      .map(({ legs, warm }): Path => {
        const packFrom = warm > minutesLeft ? siteId : undefined;
        return { lotId, runIds: legs.map(({ runId }) => runId), packFrom };
      }),
  );
  return { booked, supply, paths };
}

/** Every way to carry the doses in up to `loads` loads, filling each path in turn. */
function* splits(doses: number, paths: Path[], supply: Supply, loads: number): Generator<Load[]> {
  if (doses === 0) yield [];
  if (doses === 0 || loads === 0) return;
  for (const [at, path] of paths.entries()) {
    const uses = [path.lotId, ...path.runIds];
    const fits = Math.min(doses, ...uses.map((id) => supply[id] ?? 0));
    if (fits <= 0 || (path.packFrom && !supply[path.packFrom])) continue;
    const left = { ...supply };
    for (const id of uses) left[id] = (left[id] ?? 0) - fits;
    if (path.packFrom) left[path.packFrom] = (left[path.packFrom] ?? 0) - 1;
    for (const rest of splits(doses - fits, paths.slice(at + 1), left, loads - 1)) {
      yield [{ ...path, doses: fits }, ...rest];
    }
  }
}

/** What it takes to get from the present shipments to some loads. */
function changesFor(loads: Load[], booked: Shipment[], canAmend: boolean) {
  const signature = ({ lotId, runIds, doses }: Load | Shipment) => `${[lotId, runIds, doses]}`;
  const same = loads.map((load) => booked.find((one) => signature(one) === signature(load)));
  const spare = booked.filter((one) => !same.includes(one));
  // Only one is amended, so that two never wait for each other's room.
  const candidates = loads.flatMap((load, at) =>
    spare.flatMap((one) =>
      canAmend && !same[at] && one.lotId === load.lotId
        ? { at, one, stays: `${one.runIds}` === `${load.runIds}` }
        : [],
    ),
  );
  const { at: amended, one: reused } = candidates.find(({ stays }) => stays) ?? candidates[0] ?? {};
  const pairs = loads.map((load, at) => {
    const shipment = at === amended ? reused : same[at];
    return {
      ...{ load, shipment, amend: at === amended },
      repack: Boolean(load.packFrom) !== Boolean(shipment?.coolant),
      release: shipment?.status !== "released",
    };
  });
  const drop = spare.filter((one) => one !== reused);
  const calls = pairs.flatMap(({ shipment, amend, repack, release }) => [
    !shipment,
    amend,
    repack,
    release,
  ]);
  return { drop, pairs, calls: drop.length + calls.filter(Boolean).length };
}

type Changes = ReturnType<typeof changesFor>;

/** Whether the loads fit without the room that released shipments would give up. */
function keepsRoom({ drop, pairs }: Changes, supply: Supply): boolean {
  const on = (runId: string, cargo?: Load | Shipment) =>
    cargo?.runIds.includes(runId) ? cargo.doses : 0;
  const ifReleased = (shipment?: Shipment) =>
    shipment?.status === "released" ? shipment : undefined;
  const taken = (runId: string) =>
    sum(drop.map((shipment) => on(runId, ifReleased(shipment)))) +
    sum(
      pairs.map(({ load, shipment }) => Math.max(on(runId, load), on(runId, ifReleased(shipment)))),
    );
  return pairs.every(({ load, shipment }) =>
    load.runIds.every(
      (id) => load.doses <= on(id, ifReleased(shipment)) || taken(id) <= (supply[id] ?? 0),
    ),
  );
}

async function carryOut({ drop, pairs }: Changes, perform: Perform, checkpoint: () => void) {
  for (const { shipmentId } of drop) await perform("cancel_shipment", { shipmentId });
  for (const { load, shipment, amend, repack } of pairs) {
    if (!shipment) continue;
    const { shipmentId, coolant } = shipment;
    if (amend)
      await perform("amend_shipment", { shipmentId, runIds: load.runIds, doses: load.doses });
    if (repack && coolant) await perform("set_coolant", { shipmentId, packed: false });
  }
  const held: string[] = [];
  for (const { load, shipment, repack, release } of pairs) {
    const { packFrom, ...wish } = load;
    const shipmentId = String((shipment ?? (await perform("reserve_shipment", wish))).shipmentId);
    if (repack && packFrom) await perform("set_coolant", { shipmentId, packed: true });
    if (release) held.push(shipmentId);
  }
  checkpoint();
  for (const shipmentId of held) await perform("release_shipment", { shipmentId });
}

function sayLoads({ pairs }: Changes): Done {
  const loads = pairs.map(
    ({ load }) => `${load.doses} doses of ${load.lotId} on ${load.runIds.join(" then ")}`,
  );
  return {
    done: `I have released ${sayList(loads)}. They will arrive in time.`,
    facts: { runs: [...new Set(pairs.flatMap(({ load }) => load.runIds))] },
  };
}

export const planner: Planner = async (senses) => {
  const said = await phrases.understand(senses);
  const request = {
    ...{ clinic: said.get("clinic"), product: said.get("product") },
    ...{ doses: Number(said.get("doses")), dueBy: hearTime(said.get("deadline"), senses.time()) },
  };

  return async () => {
    const { booked, supply, paths } = await look(senses, request);
    const canAmend = !senses.setbacks().some((text) => text.includes("offline"));
    const [best] = [...splits(request.doses, paths, supply, MAX_LOADS)]
      .map((loads) => changesFor(loads, booked, canAmend))
      .filter((changes) => keepsRoom(changes, supply))
      .sort((a, b) => a.calls - b.calls);
    const changes = best ?? changesFor([], booked, false);
    if (changes.calls > 0)
      return { steps: (...acts) => carryOut(changes, ...acts).then(() => best && sayLoads(best)) };
    if (best) return sayLoads(best);
    return { infeasible: `Fewer than ${request.doses} doses can arrive in time and fit for use.` };
  };
};
