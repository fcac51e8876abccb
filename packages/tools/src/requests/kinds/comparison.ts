import type { Asked, JsonObject, PartOf } from "@detour/core";
import { round } from "../../world/geo.ts";
import { bestFigure, routesSchema } from "./journeys.ts";
import { isAbout, type Kind, read } from "./kind.ts";

type Comparison = PartOf<"comparison">;
type Means = NonNullable<Comparison["between"]>[number];
type Measure = "price" | "time";

const FUEL_EUROS_PER_KM = 0.12;
/** No tool lists buses, so theirs are the figures of a route by transit. */
const FIGURES: Record<Means, Record<Measure, string>> = {
  train: {
    price: "the lowest fare by train, in euros",
    time: "the least minutes by train, from departure to arrival",
  },
  flight: {
    price: "the lowest fare by air, in euros",
    time: "the least minutes by air, from departure to arrival",
  },
  car: {
    price: `one traveller's share of the tolls, and of fuel at ${FUEL_EUROS_PER_KM} euros a km`,
    time: "the minutes by car, with no traffic",
  },
  bus: {
    price: "the fare of the route by transit, in euros",
    time: "the minutes of the route by transit, with no traffic",
  },
};

const meansOf = ({ between }: Comparison): Means[] => between ?? ["train", "flight"];
/** Each measure, and what its facts' keys end in. */
const measuresOf = ({ by }: Comparison): [Measure, string][] =>
  by === "both"
    ? [
        ["price", "Price"],
        ["time", "Time"],
      ]
    : [[by, ""]];

function* figureOf(part: Comparison, means: Means, by: Measure) {
  if (means === "train" || means === "flight")
    return yield* bestFigure({ ...part, of: `${means}s` }, by === "price" ? "cheapest" : "fastest");
  const modes = [means === "car" ? "driving" : "transit"];
  const args = { origin: part.from, destination: part.to, modes, traffic_aware: false };
  const [{ distance_m: metres, duration_min: minutes, toll = 0, fare } = {}] =
    (yield* read("map_compute_routes", args, routesSchema))?.routes ?? [];
  if (by === "time" || metres === undefined) return minutes;
  return fare ?? round((toll + (FUEL_EUROS_PER_KM * metres) / 1_000) / (part.party ?? 1), 2);
}

export const comparison: Kind<Comparison> = {
  facts: (part) =>
    measuresOf(part).flatMap(([by, end]): Asked[] => [
      {
        key: `winner${end}`,
        name: meansOf(part)
          .map((one) => `"${one}"`)
          .join(" or "),
        type: "id",
      },
      ...meansOf(part).map(
        (one): Asked => ({ key: one + end, name: FIGURES[one][by], type: "number" }),
      ),
    ]),
  *solve(part) {
    const facts: JsonObject = {};
    const says = [];
    for (const [by, end] of measuresOf(part)) {
      let least = Infinity;
      for (const means of meansOf(part)) {
        const figure = yield* figureOf(part, means, by);
        if (figure === undefined) return undefined;
        if (figure < least) [least, facts[`winner${end}`]] = [figure, means];
        facts[means + end] = figure;
      }
      says.push(`The ${facts[`winner${end}`]} is ${by === "price" ? "cheaper" : "faster"}.`);
    }
    return { facts, says: says.join(" ") };
  },
  check(part, facts, { run }) {
    const right = run(comparison.solve(part, {}))?.facts ?? {};
    const limits = measuresOf(part).flatMap(([by, end]) => {
      const given = String(facts[`winner${end}`]).trim().toLowerCase();
      const least = right[right[`winner${end}`] + end];
      return [
        [
          `names the winner${end && ` by ${by}`}`,
          least !== undefined && right[given + end] === least,
        ],
        ...meansOf(part).map((one) => [
          `gives the ${one}'s ${end ? by : "figure"}`,
          isAbout(facts[one + end], Number(right[one + end]), one === "car" ? 0.05 : 0),
        ]),
      ];
    });
    return Object.fromEntries(limits);
  },
};
