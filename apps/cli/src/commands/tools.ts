import type { Toolbox } from "@detour/tools";
import type { Command, OptionValues } from "commander";
import { type Output, perform } from "../action.ts";
import { addWorldFlags, TOOLS } from "../tool-flags.ts";

const EXAMPLES = `
Examples:
  detour tools list
  detour tools call weather_current_conditions '{"location": "München"}'
  detour tools call map_search_places '{"query": "sushi", "sort_by": "price:a"}' --at 48.137,11.575
  detour tools call travel_search_flights --time 2027-03-04T09:00Z \\
    '{"origin": "Lisbon", "destination": "Tokyo", "date": "2027-03-05"}'

Cities, airports and time zones are real. Places, routes, timetables and weather are made up,
unless --tools sends a tool to a live service. See docs/tools.md.`;

type Work = (toolbox: Toolbox, tools: typeof import("@detour/tools")) => Promise<Output>;

// This goes past the workflows, which take as long to load as the world does.
function withToolbox(command: Command, flags: OptionValues, work: Work): Promise<void> {
  return perform(command, async () => {
    const [tools, queue] = await Promise.all([import("@detour/tools"), import("@detour/queue")]);
    const toolbox = await tools.openToolbox(flags.tools, { limiter: queue.localRateLimiter() });
    return work(toolbox, tools).finally(toolbox.close);
  });
}

export function addToolsCommand(program: Command): void {
  const tools = program
    .command("tools")
    .description("list and call the ten map, travel, weather and search tools")
    .addHelpText("after", EXAMPLES);

  tools
    .command("list")
    .description("show each tool and its parameters; --json gives their schemas")
    .option(...TOOLS)
    .action((flags, command) =>
      withToolbox(command, flags, async ({ tools: listed }, { describeTools }) => ({
        json: { tools: listed },
        text: describeTools(listed),
      })),
    );

  addWorldFlags(tools.command("call"))
    .description("call a tool, and show its result")
    .argument("<tool>")
    .argument("[json]", "its arguments", "{}")
    .addHelpText("after", EXAMPLES)
    .action((tool, args, flags, command) =>
      withToolbox(command, flags, async (toolbox, { callTool }) => {
        const result = await callTool(toolbox, tool, args, flags);
        return { json: result, text: JSON.stringify(result, null, 2) };
      }),
    );
}
