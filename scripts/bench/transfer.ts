// The score in unseen worlds against the number of worlds that were trained on, at equal tokens.
// Usage: node_modules/.bin/tsx scripts/bench/transfer.ts [FOLDER] [UPDATES] [WORLDS...]
// The same folder resumes. Every arm has as many starts and updates, and the same test.
import { join, resolve } from "node:path";
import { readTrainingConfig } from "@detour/cascade";
import { generatedWorlds } from "@detour/domains";
import { percent, range } from "@detour/evaluator";
import { generateTaskFile, toMarkdown, train } from "@detour/workflows";

const [folder = "runs/transfer", updates = "2500", ...given] = process.argv.slice(2);
const counts = given.length > 0 ? given.map(Number) : [1, 10, 100, 1_000];
const test = join(resolve(folder), "test.jsonl");
const only = { domains: ["generated"] };
await generateTaskFile({ only, sets: true, count: 100, seed: "transfer", out: test });

const usual = await readTrainingConfig("generated");
const rows = [["Worlds", "Pass@1", "Biting", "Sets", "95% interval", "Biting, blindfolded"]];
for (const worlds of counts) {
  const { policy, controls, stages } = await train({
    config: {
      ...usual,
      tasks: {
        ...usual.tasks,
        train: Number(updates) * 2,
        validation: 4,
        test,
        holdOut: undefined,
      },
      seedSft: { ...usual.seedSft, share: 0.99, epochs: 100, maxSteps: Number(updates) },
      sftUpdate: { ...usual.sftUpdate, epochs: 0 },
      rl: { ...usual.rl, steps: 0 },
    },
    domains: [generatedWorlds({ name: "generated", worlds })],
    out: join(folder, `worlds-${worlds}`),
  });
  const passAt1 = stages.find(({ name }) => name === policy.stage)?.passAt1;
  const sets = [percent(policy.sets?.rate), range(policy.sets?.interval ?? null)];
  rows.push([
    String(worlds),
    percent(passAt1),
    percent(policy.byFuture?.biting?.passAt1),
    ...sets,
    percent(controls.blindfoldPassAt1),
  ]);
}
console.log(toMarkdown([rows]));
