import type { Command } from "commander";
import { perform } from "../action.ts";
import { redisOption } from "../redis-flags.ts";

const EXAMPLES = `
Examples:
  detour jobs --redis redis://localhost:6379
  watch detour jobs        # with DETOUR_REDIS_URL set`;

export function addJobsCommand(program: Command): void {
  const command = program
    .command("jobs")
    .description("list the runs on a Redis, and their jobs that keep failing")
    .addOption(redisOption())
    .addHelpText("after", EXAMPLES);

  command.action(({ redis }) =>
    perform(command, async () => {
      const { listRuns } = await import("@detour/queue");
      const { describeJobs, toText } = await import("@detour/workflows");
      const runs = await listRuns(redis);
      return { json: { runs }, text: toText(describeJobs(runs)) };
    }),
  );
}
