import type { Command } from "commander";
import { EXIT, perform } from "../action.ts";
import { DOMAIN_MODULE, integerFlag, listFlag, numberFlag } from "../flags.ts";
import { untilInterrupted } from "../interrupt.ts";
import { addModelFlags, addRequestFlags, agentModel } from "../model-flags.ts";

const EXAMPLES = `
Examples:
  detour tasks synthesize queries.csv --model M --base-url http://localhost:8000/v1 --out made
  detour tasks synthesize --domain clinic --tasks 20 --model M --base-url URL --out more
  detour eval --suite made/tasks.jsonl --domain-module made --agent idle --out runs/idle`;

export function addSynthesizeCommand(tasks: Command): void {
  const command = tasks
    .command("synthesize")
    .description("have a model turn your queries into new domains and certified tasks")
    .argument("[file]", "queries in any form that curate reads, or a curated pool")
    .requiredOption("--out <dir>", "the folder to write to; the same one resumes")
    .option("--text-field <name>", "the column with the query (default: found by its name)")
    .option("--limit <n>", "how many of the queries to sample (default: 1000)", integerFlag(1))
    .option("--max-domains <n>", "how many domains to write (default: 50)", integerFlag(1))
    .option("--tasks <n>", "how many to try for in each domain (default: 4)", integerFlag(1))
    .option("--conflict <ids>", "only these conflicts, T1 to ST3", listFlag)
    .option("--level <levels>", "the levels to aim for, in turn", listFlag)
    .option("--repairs <n>", "how often a reply is sent back (default: 2)", integerFlag(0))
    .option("--search-calls <n>", "for one search of a task (default: 2000)", integerFlag(0))
    .option("--seed <seed>", "for the sample and the model (default: 1)")
    .optionsGroup("Tasks alone, for a domain that exists:")
    .option("--domain <names>", "built-in domains, or those of a module", listFlag)
    .option(...DOMAIN_MODULE, listFlag)
    .option("--state <file>", "an example state as JSON, for a domain with no scenarios")
    .addHelpText("after", EXAMPLES);
  addModelFlags(command.optionsGroup("The model:"));
  command
    .optionsGroup("Requests:")
    .option("--max-calls <n>", "model calls of the whole run (default: 2000)", integerFlag(0))
    .option("--max-total-tokens <n>", "its prompts and replies", integerFlag(1))
    .option("--max-cost <usd>", "its cost, at --price", numberFlag(1e-9))
    .option("--concurrency <n>", "calls at once (default: 8)", integerFlag(1, 10_000))
    .option("--redis <url>", "have the workers of this Redis make the calls");
  addRequestFlags(command);

  command.action(async (queries, flags) => {
    if (!flags.model) command.error("error: required option '--model <name>' not specified");
    const { out, textField, limit, maxDomains, tasks: count, repairs, searchCalls, seed } = flags;
    const { state, maxCalls, maxTotalTokens, maxCost, concurrency, redis } = flags;
    const options = {
      ...{ queries, out, textField, limit, maxDomains, tasks: count, repairs, searchCalls, seed },
      ...{ state, maxCalls, maxTotalTokens, maxCost, concurrency, redis },
      ...{ conflicts: flags.conflict, levels: flags.level },
      ...{ domains: flags.domain, domainModules: flags.domainModule },
      model: agentModel(flags, command),
    };
    await perform(command, async (progress) => {
      const { describeSynthesis, synthesize, toText } = await import("@detour/workflows");
      const summary = await untilInterrupted(progress, (signal) =>
        synthesize({ ...options, progress, signal }),
      );
      const { cause, example } = summary.unfinished ?? {};
      const message = `Some work got no reply. Run the same command to resume. The first: ${example}`;
      return {
        json: summary,
        text: toText(describeSynthesis(summary)),
        failure: cause === "errors" ? { code: EXIT.brokeOff, message } : undefined,
      };
    });
  });
}
