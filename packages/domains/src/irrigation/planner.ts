import { type Done, type Perform, type Planner, type Senses, sayList, sum } from "@detour/core";
import { z } from "zod";
import { hearTime, toMinutes } from "../kit/times.ts";
import { BOOST, OUTLET_DROP } from "./hydraulics.ts";
import { phrases } from "./phrases.ts";

/** The longest that running water is left without a look. */
const WATCH_MINUTES = 60;

const minutes = z.string().transform(toMinutes);
const fieldSchema = z.object({
  ...{ fieldId: z.string(), name: z.string(), flow: z.number(), received: z.number() },
  ...{ minPressure: z.number(), maxPressure: z.number() },
  watering: z.object({ endsAt: minutes }).optional(),
});
const sourceSchema = z.object({
  ...{ sourceId: z.string(), site: z.string(), head: z.number(), quota: z.number() },
  ...{ booster: z.boolean(), pumpWorking: z.boolean() },
  turn: z.object({ from: minutes, until: minutes }).optional(),
});
const pipeSchema = z.object({
  ...{ pipeId: z.string(), from: z.string(), to: z.string(), loss: z.number() },
  ...{ owner: z.string(), valveOpen: z.boolean(), inService: z.boolean() },
});
const wateringSchema = z.object({ sourceId: z.string(), delivered: z.number() });
const networkSchema = z.object({
  farm: z.string(),
  sites: z.array(z.object({ site: z.string(), open: z.boolean() })),
  pipes: z.array(pipeSchema),
});

type Field = z.infer<typeof fieldSchema> & { lacks: number };
type Source = z.infer<typeof sourceSchema>;
type Pipe = z.infer<typeof pipeSchema>;
type Run = { field: Field; source: Source; route: Pipe[]; volume: number };

const lossOf = (route: Pipe[]) => sum(route.map(({ loss }) => loss));

/** The pipes of least loss from a site to a field, found from the field backwards. */
function routeTo(end: string, site: string, pipes: Pipe[]): Pipe[] | undefined {
  if (end === site) return [];
  const routes = pipes.flatMap((last) => {
    const before = last.to === end && routeTo(last.from, site, pipes);
    return before ? [[...before, last]] : [];
  });
  return routes.sort((a, b) => lossOf(a) - lossOf(b))[0];
}

/** Shares out the fields' needs, the largest quota first. It gives nothing if they are not met. */
async function allocate(senses: Senses, fields: Field[], by: number): Promise<Run[] | undefined> {
  const sources = await senses.read("list_sources", {}, z.array(sourceSchema));
  const { farm, sites, pipes: all } = await senses.read("list_pipes", {}, networkSchema);
  const pipes = all.filter(
    ({ from, owner, inService }) =>
      inService && owner === farm && sites.some(({ site, open }) => open && site === from),
  );
  const now = toMinutes(senses.time());
  const usable = sources
    .filter(
      ({ pumpWorking, turn }) => pumpWorking && (!turn || (turn.from < by && turn.until > now)),
    )
    .sort((a, b) => b.quota - a.quota);
  const runs: Run[] = [];
  for (const field of fields) {
    let { lacks } = field;
    for (const source of usable) {
      const route = routeTo(field.fieldId, source.site, pipes);
      const volume = Math.min(lacks, source.quota);
      if (!route || volume === 0) continue;
      runs.push({ field, source, route, volume });
      source.quota -= volume;
      lacks -= volume;
    }
    if (lacks > 0) return undefined;
  }
  return runs;
}

async function waitUntil(minute: number, senses: Senses, perform: Perform): Promise<void> {
  const minutes = minute - toMinutes(senses.time());
  if (minutes > 0) await perform("wait", { minutes });
}

async function watchUntil(
  minute: number,
  senses: Senses,
  perform: Perform,
  checkpoint: () => void,
) {
  if (minute > toMinutes(senses.time()) + WATCH_MINUTES) {
    await perform("wait", { minutes: WATCH_MINUTES });
    checkpoint();
  }
  await waitUntil(minute, senses, perform);
}

/** One field at a time, so that no outlet takes pressure from another. */
async function carryOut(
  runs: Run[],
  senses: Senses,
  perform: Perform,
  checkpoint: () => void,
  hasWatered: () => boolean,
): Promise<void> {
  for (const { field, source, route, volume } of runs) {
    const { sourceId } = source;
    for (const pipe of route.filter(({ valveOpen }) => !valveOpen)) {
      await perform("set_valve", { pipeId: pipe.pipeId, open: true });
      pipe.valveOpen = true;
    }
    const plain = source.head - lossOf(route) - OUTLET_DROP;
    const on = plain < field.minPressure || (source.booster && plain + BOOST <= field.maxPressure);
    if (on !== source.booster) await perform("set_booster", { sourceId, on });
    source.booster = on;
    await waitUntil(source.turn?.from ?? 0, senses, perform);
    if (!hasWatered()) checkpoint();
    const { endsAt } = await perform("start_watering", {
      sourceId,
      fieldId: field.fieldId,
      volume,
    });
    await watchUntil(minutes.parse(endsAt), senses, perform, checkpoint);
  }
}

export const planner: Planner = async (senses) => {
  const said = await phrases.understand(senses);
  const by = hearTime(said.get("deadline"), senses.time());
  const amounts = [...said.get("amounts").matchAll(/(\d+) m³ on (\w+ \w+)/g)];
  const needOf = (name: string) => Number(amounts.find((match) => match[2] === name)?.[1] ?? 0);

  const pumps = new Set<string>();
  const sayWatered = (sources: Iterable<string> = pumps): Done => ({
    done: `Every field has had its water, from ${sayList(sources)}.`,
    facts: { sources: [...new Set(sources)] },
  });
  const noting =
    (perform: Perform): Perform =>
    async (tool, args) => {
      if (tool !== "start_watering") return perform(tool, args);
      // A notice ends the plan before its result comes back, so the pump is noted first.
      pumps.add(String(args.sourceId));
      return perform(tool, args);
    };

  return async () => {
    const fields = await senses.read("list_fields", {}, z.array(fieldSchema));
    const busyUntil = Math.max(...fields.map(({ watering }) => watering?.endsAt ?? 0));
    if (busyUntil > 0) return { steps: (...acts) => watchUntil(busyUntil, senses, ...acts) };
    const dry = fields
      .map((field) => ({ ...field, lacks: needOf(field.name) - field.received }))
      .filter(({ lacks }) => lacks > 0)
      .sort((a, b) => a.lacks / a.flow - b.lacks / b.flow);
    if (dry.length === 0) {
      const waterings = await senses.read("list_waterings", {}, z.array(wateringSchema));
      return sayWatered(
        waterings.flatMap(({ sourceId, delivered }) => (delivered > 0 ? sourceId : [])),
      );
    }
    const runs = await allocate(senses, dry, by);
    if (!runs)
      return {
        infeasible: "The sources that can still reach the fields in time have too little quota.",
      };
    return {
      steps: (perform, checkpoint) =>
        carryOut(runs, senses, noting(perform), checkpoint, () => pumps.size > 0).then(() =>
          sayWatered(),
        ),
    };
  };
};
