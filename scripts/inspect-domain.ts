// A domain author's dashboard: for each scenario and level, the yield, the speed and the baselines.
// Usage: tsx scripts/inspect-domain.ts DOMAIN [--family NAME] [--level L] [--count N] [--show]
import { parseArgs } from "node:util";
import {
  type Domain,
  domainFor,
  type Episode,
  messageOf,
  type Task,
  type Variant,
} from "@detour/core";
import { builtInDomains } from "@detour/domains";
import { drawTask, type Recipe } from "@detour/injector";
import { BASELINES, episodeJob, runEpisode } from "@detour/rollout";

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    family: { type: "string" },
    level: { type: "string" },
    count: { type: "string", default: "6" },
    show: { type: "boolean" },
  },
});

async function play(name: keyof typeof BASELINES, task: Task, named: Domain, variant?: Variant) {
  const domain = domainFor(named, task);
  const agent = BASELINES[name](domain);
  return (await runEpisode(episodeJob(task, { variant }), { domain, agent })).episode;
}

function transcriptOf({ messages, outcome, checks, error }: Episode): string {
  const lines = messages.slice(1).map((message) => {
    const calls = message.role === "assistant" ? (message.tool_calls ?? []) : [];
    const text = calls.map((call) => `${call.function.name} ${call.function.arguments}`).join("; ");
    return `    ${message.role}: ${text || message.content}`;
  });
  return [...lines, `    ${outcome} ${error ?? JSON.stringify(checks)}`].join("\n");
}

async function inspect(recipe: Recipe): Promise<void> {
  const { domain, scenario, level } = recipe;
  const discards: string[] = [];
  const tasks: Task[] = [];
  const began = process.cpuUsage();
  for (let index = 0; index < Number(flags.count); index++) {
    const onDiscard = (reason: string) => discards.push(reason);
    tasks.push(
      await drawTask(recipe, { seed: [index], split: scenario.split ?? "train", onDiscard }),
    );
  }
  const milliseconds = process.cpuUsage(began).user / 1000 / tasks.length;
  const wrong: Episode[] = [];
  let turns = 0;
  for (const task of tasks) {
    const adaptive = await play("replanner", task, domain);
    const [blind, control] = [
      await play("stale", task, domain),
      await play("stale", task, domain, "twin"),
    ];
    turns = Math.max(turns, adaptive.events.at(-1)?.turn ?? 0);
    wrong.push(...[adaptive, control].filter(({ outcome }) => outcome !== "pass"));
    if (blind.outcome !== "fail") wrong.push(blind);
    if (flags.show && task === tasks[0]) console.log(transcriptOf(adaptive));
  }
  const writes = tasks.map(({ certificate }) => certificate.writes).join("");
  console.log(
    `${scenario.family} ${scenario.conflict} ${level}: ${milliseconds.toFixed(0)} ms a task, writes ${writes}, ` +
      `up to ${turns} turns, ${discards.length} discarded, ${wrong.length} baseline results wrong`,
  );
  if (discards[0]) console.log(`  discarded: ${discards[0]}`);
  if (wrong[0] && flags.family) console.log(`  ${wrong[0].id}:\n${transcriptOf(wrong[0])}`);
}

const domain = builtInDomains.find(({ name }) => name === positionals[0]);
if (!domain) throw new Error("Name a built-in domain.");
for (const scenario of domain.scenarios) {
  if (scenario.family !== (flags.family ?? scenario.family)) continue;
  for (const level of scenario.levels.filter((each) => each === (flags.level ?? each))) {
    await inspect({ domain, scenario, level }).catch((error) => console.log(messageOf(error)));
  }
}
