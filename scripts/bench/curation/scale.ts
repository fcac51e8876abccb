// The whole funnel on real rows that a seeded generator varies, a tenth of them from one template.
// Run: scripts/setup; tsx scripts/bench/curation/scale.ts ROWS [THREADS].
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createRandom, type Progress, silentProgress, writeJsonl } from "@detour/core";
import { curate } from "@detour/curation";
import { realRows } from "./real-rows.ts";

const [rows = 1_000_000, threads = 2] = process.argv.slice(2).map(Number);

async function* variedRows() {
  const random = createRandom("scale");
  const texts = (await realRows()).map(({ text }) => text);
  const words = [...new Set(texts.flatMap((text) => text.match(/\b[A-Z][a-z]{3,}/g) ?? []))];
  const name = () => random.pick(words);
  for (let id = 0; id < rows; id++) {
    const [kind, text] = [random.int(0, 9), random.pick(texts)];
    if (kind === 0)
      yield {
        id,
        text: `Please find me the cheapest direct flight from ${name()} to ${name()} next week`,
      };
    else if (kind <= 3) yield { id, text };
    else if (kind === 4) yield { id, text: `${text} thanks` };
    else yield { id, text: `${text} ${name()} ${random.int(1, 999)}` };
  }
}

const cpuSeconds = () => (process.cpuUsage().user + process.cpuUsage().system) / 1e6;
const progress: Progress = {
  ...silentProgress,
  start(label) {
    const [wall, cpu] = [Date.now(), cpuSeconds()];
    const times = () =>
      `${((Date.now() - wall) / 1000).toFixed(1)} s, ${(cpuSeconds() - cpu).toFixed(1)} s of CPU`;
    return { advance() {}, end: (summary) => console.log(`${label}: ${summary}; ${times()}`) };
  },
};

const folder = await mkdtemp(join(tmpdir(), "detour-scale-"));
try {
  const file = join(folder, "rows.jsonl");
  await writeJsonl(file, variedRows());
  const whole = progress.start("all");
  const { dropped } = await curate({
    files: [file],
    size: 2000,
    out: join(folder, "out"),
    threads,
    progress,
  });
  whole.end(JSON.stringify(dropped));
  console.log(
    `peak memory, threads included: ${Math.round(process.resourceUsage().maxRSS / 1024)} MiB`,
  );
} finally {
  await rm(folder, { recursive: true });
}
