import { type Command, Option } from "commander";
import { perform } from "../action.ts";
import { numberFlag, WORLD } from "../flags.ts";
import { runOutput } from "../run-output.ts";

const EXAMPLES = `
The file tells its format: OpenAI, Anthropic, AI SDK or LangChain messages, OpenTelemetry,
OpenInference, Langfuse, LangSmith, Inspect, tau-bench, tau2-bench or verifiers.

Examples:
  detour import traces.json --world world.yaml --out runs/production
  detour import logs/desk.eval --out runs/inspect
  detour import chats.jsonl --reward-field metadata.score --out runs/chats`;

const FORMATS = "openai otel langfuse langsmith inspect tau-bench tau2-bench verifiers".split(" ");

export function addImportCommand(program: Command): void {
  program
    .command("import")
    .description("make a run folder of traces, or of another harness's results")
    .argument("<file>", "JSON, JSONL or an .eval log, gzipped or not")
    .requiredOption("--out <dir>", "the run folder")
    .option(...WORLD)
    .option("--name <text>", "what tables call the agent")
    .option("--reward-field <path>", "the grade (default: reward, score, passed, success)")
    .option("--max-reward <number>", "the reward of a pass (default: 1)", numberFlag(1e-6, 1e9))
    .option("--task-field <path>", "the task's id (default: task_id, taskId)")
    .addOption(new Option("--format <format>", "for records that fit several").choices(FORMATS))
    .addHelpText("after", EXAMPLES)
    .action((path, flags, command) =>
      perform(command, async () => {
        const { importRun } = await import("@detour/workflows");
        const result = await importRun(path, flags);
        const { format, conversations, calls, notes } = result.read;
        const output = await runOutput(result, flags);
        const lines = [
          `Read ${path} as ${format}. Conversations: ${conversations}. Calls: ${calls}.`,
          ...Object.entries(notes).map(([what, count]) => `  ${what}: ${count}`),
        ];
        return { ...output, text: `${lines.join("\n")}\n\n${output.text}` };
      }),
    );
}
