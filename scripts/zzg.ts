// @ts-nocheck
import { writeFileSync } from "node:fs";
import { builtInDomains } from "@detour/domains";
import { domainOf, generateSets } from "@detour/injector";
import { BASELINES, episodeJob, runEpisode, teacher } from "@detour/rollout";

const [name, n, out, seed = 1] = process.argv.slice(2);
const domains = builtInDomains.filter((d) => d.name === name);
const why = {};
let t = performance.now();
const tasks = [];
for await (const s of generateSets({
  domains,
  count: +n,
  seed,
  onDiscard: (r) => {
    r = r.slice(0, 60);
    why[r] = (why[r] ?? 0) + 1;
  },
}))
  tasks.push(...s);
console.log("ms/set", (performance.now() - t) / n, why);
const eps = [];
for (const [nm, mk] of Object.entries(process.env.ALL ? { teacher, ...BASELINES } : { teacher })) {
  t = performance.now();
  const by = {};
  for (const task of tasks) {
    const domain = domainOf(task, domains);
    const { episode: e } = await runEpisode(episodeJob(task), {
      domain,
      agent: await mk(domain, task),
    });
    by[task.future] = (by[task.future] ?? 0) + (e.outcome === "pass");
    if (e.outcome === "error") console.log(nm, e.error);
    if (nm === "teacher")
      eps.push({
        id: e.id,
        set: task.set,
        family: task.family,
        conflict: task.conflict,
        future: task.future,
        outcome: e.outcome,
        says: task.change?.says,
        messages: e.messages,
        tools: e.tools,
      });
  }
  console.log(nm, by, (performance.now() - t) / tasks.length, "ms/ep");
}
writeFileSync(out, eps.map((e) => JSON.stringify(e)).join("\n") + "\n");
