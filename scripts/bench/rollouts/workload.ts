// One episode, recorded once, which every harness then plays over and over.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { type ChatTool, type Episode, packagePath, writeJson, writeJsonl } from "@detour/core";
import { createTask } from "@detour/injector";
import { type EvaluateOptions, evaluate, loadSuite } from "@detour/workflows";
import ts from "typescript";
import { blueprint, parcels, TURNS } from "./parcels.ts";

export const FOLDER = packagePath(".cache", "bench-rollouts");
/** Detour's suite is this many copies of the task, so sizes are multiples of it. */
export const TASKS = 100;

/** What a peer is given. Its tools do no work: they hand back `results`, in order. */
export interface Script {
  system: string;
  query: string;
  tools: ChatTool[];
  results: string[];
}

export interface Workload {
  episode: Episode;
  script: Script;
  scriptFile: string;
  suiteFile: string;
  /** A module whose agent gives the recorded replies, with no server. */
  agentFile: string;
  /** What a worker needs too. */
  domainFlags: string[];
}

/** A file of this folder as plain JavaScript, so that no loader is measured with it. */
export function compiled(name: string): string {
  const source = readFileSync(packagePath("scripts", "bench", "rollouts", name), "utf8");
  const compilerOptions = { module: ts.ModuleKind.ESNext, target: ts.ScriptTarget.ESNext };
  const path = join(FOLDER, `${basename(name, ".ts")}.mjs`);
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(path, ts.transpileModule(source, { compilerOptions }).outputText);
  return path;
}

async function played(options: EvaluateOptions): Promise<Episode[]> {
  const episodes: Episode[] = [];
  await evaluate({ ...options, runs: 1, concurrency: 1, onEpisode: (it) => episodes.push(it) });
  return episodes;
}

async function parcelEpisodes() {
  const tasks = [await createTask(parcels, blueprint, { conflict: "S1" })];
  const turns = TURNS.values();
  function agent() {
    const calls = turns.next().value;
    if (!calls) return "P1 has locker L3 at Harbour.";
    return {
      tool_calls: calls.map(({ tool, args }) => ({ function: { name: tool, arguments: args } })),
    };
  }
  return { tasks, episodes: await played({ suite: tasks, domains: [parcels], agent }) };
}

async function arenaEpisodes() {
  const { tasks } = await loadSuite("arena");
  return { tasks, episodes: await played({ suite: tasks, agent: "replanner" }) };
}

/** With `isArena`, it is the episode of middle length among `replanner`'s on the arena. */
export async function prepareWorkload(isArena = false): Promise<Workload> {
  const { tasks, episodes } = await (isArena ? arenaEpisodes() : parcelEpisodes());
  const fit = episodes.filter(
    ({ outcome, stopReason, events, messages }) =>
      outcome === "pass" &&
      stopReason === "answered" &&
      events.some(({ type }) => type === "fired") &&
      messages.filter(({ role }) => role === "user").length === 1,
  );
  fit.sort((a, b) => a.messages.length - b.messages.length);
  const episode = fit[Math.floor(fit.length / 2)];
  const task = tasks.find(({ id }) => id === episode?.taskId);
  if (!episode || !task) throw new Error("No episode fires a trigger and passes.");
  const { messages, tools } = episode;
  const results = messages.flatMap((message) => (message.role === "tool" ? message.content : []));
  const script = { system: messages[0]?.content ?? "", query: task.query, tools, results };
  const [scriptFile, suiteFile] = [join(FOLDER, "script.json"), join(FOLDER, "tasks.jsonl")];
  await writeJson(scriptFile, script);
  const copies = Array.from({ length: TASKS }, (_, at) => ({ ...task, id: `${task.id}-${at}` }));
  await writeJsonl(suiteFile, copies);
  const agentFile = join(FOLDER, "agent.mjs");
  const agent = "export default ({ messages }) => recorded[messages.length];";
  writeFileSync(agentFile, `const recorded = ${JSON.stringify(messages)};\n${agent}`);
  const domainFlags = isArena ? [] : ["--domain-module", compiled("parcels.ts")];
  return { episode, script, scriptFile, suiteFile, agentFile, domainFlags };
}
