import type { Command } from "commander";
import { EXIT, perform } from "../action.ts";
import { numberFlag } from "../flags.ts";
import { addModelFlags, agentModel } from "../model-flags.ts";

const EXAMPLES = `
Examples:
  detour doctor
  detour doctor --model NAME --base-url http://localhost:8000/v1 --redis redis://localhost:6379`;

export function addDoctorCommand(program: Command): void {
  const command = program
    .command("doctor")
    .description("check Node, Python, Redis, and that a model can call a tool")
    .option("--redis <url>", "a Redis to check")
    .option("--timeout <seconds>", "for the model's reply", numberFlag(0.001, 86_400), 60)
    .addHelpText("after", EXAMPLES);
  addModelFlags(command);
  command.action((flags) => {
    const model = flags.model === undefined ? undefined : agentModel(flags, command);
    return perform(command, async () => {
      const { doctor, toText } = await import("@detour/workflows");
      const checks = await doctor({ redis: flags.redis, model });
      const failed = checks.filter(({ status }) => status === "failed").map(({ name }) => name);
      const failure = {
        code: EXIT.brokeOff,
        message: `these checks failed: ${failed.join(", ")}.`,
      };
      return {
        json: { checks },
        text: toText([checks.map(({ name, status, detail }) => [name, status, detail])]),
        failure: failed.length > 0 ? failure : undefined,
      };
    });
  });
}
