import type { Command } from "commander";
import { perform } from "../action.ts";

const NEXT = `
Next:
  detour eval --suite arena-3 --agent replanner --limit 40 --out runs/baseline
  detour doctor --model NAME --base-url URL
  AGENT_MODEL=NAME OPENAI_BASE_URL=URL detour eval --suite arena-3 --agent ./agent.mjs --limit 10 --out runs/mine
  detour run detour.yaml --out runs/policy
  detour view runs

For your own tools: detour init --mcp "COMMAND", or --openapi FILE; see detour init --help`;

const NEXT_IN_A_WORLD = `
Next, give world.yaml a case that changes something. Then, for a model behind agent.mjs:
  AGENT_MODEL=NAME OPENAI_BASE_URL=URL detour eval --world world.yaml --agent ./agent.mjs --out runs/first
  detour fuzz runs/first --world world.yaml --out runs/fuzz`;

const EXAMPLES = `
Examples:
  detour init my-agent
  detour init --mcp 'DATA_FILE=\${scratch}/data.json node server.mjs'
  detour init --mcp .mcp.json
  detour init --python tools.py --javascript tools.mjs
  detour init --openapi api.yaml --start 'node api.mjs --port \${port}'`;

export function addInitCommand(program: Command): void {
  program
    .command("init")
    .description("write a starter config and agent, or a first world for your own tools")
    .argument("[dir]", "files that are there already are kept", ".")
    .option("--mcp <server>", "an MCP command, which is run in dir, a URL, or an mcpServers file")
    .option("--openapi <spec>", "the file or URL of an OpenAPI 3 or Swagger 2 spec")
    .option("--url <url>", "where that API listens")
    .option("--start <command>", `starts an HTTP server on \${port}`)
    .option("--token-env <name>", "the variable that holds that server's key, or user:password")
    .option("--python <module>", "functions or LangChain tools: a module, a file, or module:name")
    .option("--javascript <file>", "a module of functions or AI SDK tools")
    .option(
      "--tools <names>",
      "the tools to offer, with commas; * stands for any letters",
      (names) => names.split(",").map((name) => name.trim()),
    )
    .addHelpText("after", EXAMPLES)
    .action((folder, flags, command) => {
      const { mcp, openapi, url, start, tokenEnv, python, javascript, tools } = flags;
      const server = (mcp ?? openapi ?? python ?? javascript) === undefined ? undefined : flags;
      if (url && !openapi) command.error("error: --url needs --openapi");
      if (tools && !server) command.error("error: --tools needs a server");
      if ((start || tokenEnv) && !openapi && !/^https?:/.test(mcp ?? "")) {
        const flag = start ? "--start" : "--token-env";
        command.error(`error: ${flag} needs --openapi, or --mcp with a URL`);
      }
      return perform(command, async (progress) => {
        const { init } = await import("@detour/workflows");
        const files = await init(folder, server, progress);
        const lines = [
          ...files.written.map((path) => `Wrote ${path}`),
          ...files.kept.map((path) => `Kept ${path}, which was there already`),
        ];
        return { json: files, text: [...lines, server ? NEXT_IN_A_WORLD : NEXT].join("\n") };
      });
    });
}
