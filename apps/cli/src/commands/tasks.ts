import type { TaskCounts } from "@detour/workflows";
import { type Command, Option } from "commander";
import { EXIT, perform } from "../action.ts";
import { DOMAIN_MODULE, integerFlag, listFlag, WORLD } from "../flags.ts";
import { addReviewCommand } from "./review.ts";
import { addSeedCommand } from "./seed.ts";
import { addSynthesizeCommand } from "./synthesize.ts";

const MAX_REJECTIONS_SHOWN = 20;

function describe({ byLevel, byConflict, byDomain, byProof, byFuture }: TaskCounts): string[] {
  return Object.entries({
    ...(byFuture && { future: byFuture }),
    level: byLevel,
    conflict: byConflict,
    domain: byDomain,
    proof: byProof,
  })
    .filter(([, counts]) => Object.values(counts).some(Boolean))
    .map(
      ([title, counts]) =>
        `  ${title.padEnd(9)} ${Object.entries(counts)
          .map((entry) => entry.join(" "))
          .join(", ")}`,
    );
}

export function addTasksCommand(program: Command): void {
  const tasks = program
    .command("tasks")
    .description("make and check dynamic tasks")
    .addHelpText(
      "after",
      "\nExample:\n  detour tasks generate --count 50 --seed 1 --out tasks.jsonl",
    );

  tasks
    .command("generate")
    .description("write certified tasks to a JSONL file")
    .option("--count <n>", "how many tasks, or sets", integerFlag(1, 10_000_000))
    .option("--sets", "make sets: one start, with a calm, a harmless, a biting and a fatal future")
    .option(
      "--from <run>",
      "with --sets: a run folder or a task file, each passing start of which becomes a set",
    )
    .option("--seed <seed>", "the same seed gives the same tasks", "1")
    .requiredOption("--out <file>", "where to write them")
    .option("--domain <names>", "only these domains", listFlag)
    .option("--conflict <ids>", "only these conflicts, T1 to ST3", listFlag)
    .option("--level <levels>", "only these levels", listFlag)
    .option("--kind <kinds>", "with --domain atlas: only these kinds of request", listFlag)
    .option("--difficulty <levels>", "with --domain atlas: only these, 1 to 5", listFlag)
    .option("--hold-out <names>", "leave these domains out", listFlag)
    .addOption(
      new Option("--split <split>", "whose scenario families and phrasings to use")
        .choices(["train", "suite"])
        .default("train"),
    )
    .option(...WORLD)
    .option(...DOMAIN_MODULE, listFlag)
    .addHelpText(
      "after",
      "\nExample:\n  detour tasks generate --sets --count 500 --seed 1 --hold-out clinic --out train.jsonl",
    )
    .action((flags, command) =>
      perform(command, async (progress) => {
        const { counted, generateTaskFile, importDomains } = await import("@detour/workflows");
        const { count, seed, out, holdOut, split, sets, from, world } = flags;
        const only = {
          domains: flags.domain,
          conflicts: flags.conflict,
          levels: flags.level,
          kinds: flags.kind,
          difficulties: flags.difficulty,
        };
        const domains = await importDomains(flags.domainModule);
        const counts = await generateTaskFile({
          count,
          from,
          world,
          sets,
          seed,
          out,
          holdOut,
          split,
          only,
          domains,
          progress,
        });
        return {
          json: counts,
          text: [
            `Wrote ${sets ? `${counted(counts.byFuture?.calm ?? 0, "set")}, ` : ""}${counted(counts.tasks, "task")} to ${out}.`,
            ...describe(counts),
          ].join("\n"),
        };
      }),
    );

  tasks
    .command("verify")
    .description("certify each task afresh, by replay and search")
    .argument("[suite]", "arena-3 (the default), arena-2, arena, trips, or a JSONL file of tasks")
    .option(...WORLD)
    .option(...DOMAIN_MODULE, listFlag)
    .addHelpText("after", "\nExample:\n  detour tasks verify train.jsonl")
    .action((suite, flags, command) =>
      perform(command, async (progress) => {
        const { importDomains, verifySuite } = await import("@detour/workflows");
        const result = await verifySuite(suite, {
          domains: await importDomains(flags.domainModule),
          world: flags.world,
          progress,
        });
        const { certified, rejected } = result;
        const reasons = rejected
          .slice(0, MAX_REJECTIONS_SHOWN)
          .map(({ id, reason }) => `${id}: ${reason}`);
        const text = [
          `Certified ${certified} of ${result.tasks}.${result.uncertified ? ` ${result.uncertified} claim no proof.` : ""}`,
          ...describe(result),
          ...reasons,
        ].join("\n");
        const message = `${rejected.length} rejected, the first being ${reasons[0]}`;
        return {
          json: result,
          text,
          failure: reasons[0] ? { code: EXIT.gateFailed, message } : undefined,
        };
      }),
    );

  addSeedCommand(tasks);
  addSynthesizeCommand(tasks);
  addReviewCommand(tasks);
}
