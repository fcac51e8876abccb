import { join } from "node:path";
import { collect, type Message, type Task, writeJsonl } from "@detour/core";
import { evaluate } from "detour";
import { travelMicro2 } from "detour/domains";
import { generateTasks } from "detour/injector";
import { completion, type Received } from "./model-server.ts";
import { freshFolder, runCli } from "./run-cli.ts";

/** A few small tasks, of every level and conflict that the micro domain has. */
export function microTasks(count = 12, seed = 1): Promise<Task[]> {
  return collect(generateTasks({ domains: [travelMicro2], count, seed }));
}

/** A folder that holds the tasks as `tasks.jsonl`, and the CLI at work in it. */
export async function workspace(tasks: Task[]) {
  const cwd = freshFolder();
  await writeJsonl(join(cwd, "tasks.jsonl"), tasks);
  const detour = (line: string, env?: NodeJS.ProcessEnv) => runCli(line.split(" "), { cwd, env });
  const json = async (line: string) => JSON.parse((await detour(`${line} --json`)).stdout);
  return { cwd, detour, json, path: (...parts: string[]) => join(cwd, ...parts) };
}

/** What has been asked and shown, whatever the ids of the calls and the system prompt. */
const situation = (messages: readonly Message[]) =>
  JSON.stringify(messages.filter(({ role }) => /user|tool/.test(role)).map((it) => it.content));

/** A deterministic model that passes the tasks: it repeats what `replanner` did in each spot. */
export async function ableModel(tasks: Task[]) {
  const replies = new Map<string, Message>();
  await evaluate({
    suite: tasks,
    agent: "replanner",
    runs: 1,
    onEpisode({ messages }) {
      for (const [at, message] of messages.entries()) {
        if (message.role === "assistant") replies.set(situation(messages.slice(0, at)), message);
      }
    },
  });
  const next = (messages: readonly Message[]): object =>
    replies.get(situation(messages)) ?? { tool_calls: [{ function: { name: "read_clock" } }] };
  const serve = ({ body }: Received) => {
    const usage = { prompt_tokens: 100 * body.messages.length, completion_tokens: 10 };
    return completion(next(body.messages), "stop", { usage });
  };
  return { next, serve };
}
