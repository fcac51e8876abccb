import { join } from "node:path";
import type { Command } from "commander";
import { perform } from "../action.ts";
import { DOMAIN_MODULE, listFlag } from "../flags.ts";

export function addSeedCommand(tasks: Command): void {
  tasks
    .command("seed")
    .description("make tasks of a pool's questions and bookings, in the users' own words")
    .argument("<pool>", "the folder that curate wrote, or its pool.jsonl")
    .requiredOption("--out <dir>", "where to write tasks.jsonl and unserved.jsonl")
    .option("--seed <seed>", "the same seed gives the same tasks", "1")
    .option(...DOMAIN_MODULE, listFlag)
    .addHelpText("after", "\nExample:\n  detour tasks seed runs/pool --out runs/seeded")
    .action((pool, { out, seed, domainModule }, command) =>
      perform(command, async (progress) => {
        const { importDomains, seedTaskFile } = await import("@detour/workflows");
        const domains = await importDomains(domainModule);
        const counts = await seedTaskFile({ pool, out, seed, domains, progress });
        const { tasks, questions, declines, bookings, unserved, read } = counts;
        const lines = [
          `Wrote ${tasks} tasks to ${join(out, "tasks.jsonl")}, from ${questions} questions, ${declines} requests to decline and ${bookings} bookings.`,
          `${unserved} of ${read} queries seed nothing. A model can write domains for them:`,
          `  detour tasks synthesize ${join(out, "unserved.jsonl")} --model MODEL --base-url URL --out DIR`,
        ];
        return { json: counts, text: lines.slice(0, unserved > 0 ? 3 : 1).join("\n") };
      }),
    );
}
