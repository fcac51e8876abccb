// Checks the intervals and the gate against agents whose true rates are known. About a minute.
import { type Population, populations, simulateGate, simulateIntervals } from "./simulated-runs.ts";

const REPEATS = 2_000;
const correlation = [0, 0.3, 0.7, 1];

function report(label: string, cells: { population: Population; value: number }[]): void {
  const sorted = cells.toSorted((a, b) => a.value - b.value);
  console.log(`${label} (${cells.length} settings, ${REPEATS} repeats each)`);
  for (const [name, at] of Object.entries({ least: 0, median: cells.length >> 1, most: -1 })) {
    const cell = sorted.at(at);
    console.log(
      `  ${name.padEnd(6)} ${cell?.value.toFixed(3)}  ${JSON.stringify(cell?.population)}`,
    );
  }
}

const rate = [0.02, 0.035, 0.05, 0.1, 0.2, 0.35, 0.5, 0.8, 0.95, 0.98];
const intervals = populations({ tasks: [30, 59, 120, 227], runs: [1, 3, 8], rate, correlation })
  .filter(({ runs, correlation }) => runs > 1 || correlation === 0)
  .map((population) => ({ population, ...simulateIntervals(population, REPEATS) }));
report(
  "Coverage of the 95% interval",
  intervals.map(({ population, coverage }) => ({ population, value: coverage })),
);
report(
  "Width over that of a normal interval with the true variance, at rates from 0.2 to 0.8",
  intervals
    .filter(({ population }) => Math.abs(population.rate - 0.5) < 0.31)
    .map(({ population, widthRatio }) => ({ population, value: widthRatio })),
);
report(
  "The same, at all rates",
  intervals.map(({ population, widthRatio }) => ({ population, value: widthRatio })),
);

const equals = populations({ tasks: [30, 227], runs: [3], rate, correlation }).map(
  (population) => ({ population, ...simulateGate(population, 0, REPEATS) }),
);
report(
  "Equal pairs that the gate flags",
  equals.map(({ population, flagged }) => ({ population, value: flagged })),
);
report(
  "Equal pairs whose interval excludes zero, either way",
  equals.map(({ population, differed }) => ({ population, value: differed })),
);
report(
  "10-point drops that the gate flags",
  populations({
    tasks: [227],
    runs: [3],
    rate: [0.12, 0.35, 0.5, 0.65, 0.8, 0.98],
    correlation,
  }).map((population) => ({ population, value: simulateGate(population, 0.1, REPEATS).flagged })),
);
