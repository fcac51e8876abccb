import type { Command } from "commander";
import { perform } from "../action.ts";

const NEXT = `
Next:
  detour doctor --model NAME --base-url URL
  AGENT_MODEL=NAME OPENAI_BASE_URL=URL detour eval --agent ./agent.mjs --limit 10 --out runs/first
  detour run detour.yaml --out runs/trained
  detour view runs`;

export function addInitCommand(program: Command): void {
  program
    .command("init")
    .description("write a starter config and agent")
    .argument("[dir]", "files that are there already are kept", ".")
    .addHelpText("after", "\nExample:\n  detour init my-agent")
    .action((folder, _flags, command) =>
      perform(command, async () => {
        const { init } = await import("@detour/workflows");
        const files = await init(folder);
        const lines = [
          ...files.written.map((path) => `Wrote ${path}`),
          ...files.kept.map((path) => `Kept ${path}, which was there already`),
        ];
        return { json: files, text: [...lines, NEXT].join("\n") };
      }),
    );
}
