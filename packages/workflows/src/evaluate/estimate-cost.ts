import { type Episode, type Message, sum, type Usage } from "@detour/core";
import { kindOf, totalUsage } from "@detour/evaluator";
import { isModel, type ModelSource, priced, roughTokens } from "@detour/models";
import type { CostEstimate } from "@detour/report";
import { Engine, episodeJob, pickTasks, type Staging } from "@detour/rollout";
import type { Evaluation } from "./plan-evaluation.ts";

const SAMPLE = 12;
/** What is assumed where no built-in agent can play the task. */
const UNKNOWN_WAY = { turns: 5, tokensATurn: 400 };
/** The instructions of a simulated user or a judge, and one reply of theirs, in tokens. */
const ROLE = { instructions: 300, reply: 40 };

/** An episode's size in tokens, as if every turn were alike. */
interface Shape {
  opening: number;
  turns: number;
  growth: number;
  reply: number;
  questions: number;
  isJudged: boolean;
}

/**
 * Estimates the tokens and the cost of a run, with no request: `replanner` plays a sample of the
 * tasks, and its episodes are measured. It gives nothing where no model on a server takes part.
 */
export async function estimateCost(
  evaluation: Evaluation,
  staging: Staging,
  episodes: number,
): Promise<CostEstimate | undefined> {
  const onServer = (role?: string | ModelSource) =>
    typeof role === "object" && !isModel(role) ? role : undefined;
  const agent = onServer("model" in evaluation.agent ? evaluation.agent.model : undefined);
  const [user, judge] = [onServer(staging.user), onServer(staging.judge)];
  if (!agent && !user && !judge) return undefined;
  const shapes = await shapesOf(evaluation, staging);

  function usageOf(shape: Shape, turns: number): Usage {
    const { opening, growth, reply, questions, isJudged } = shape;
    const use = (role: typeof agent, prompts: number, replies: number) =>
      role && priced({ promptTokens: prompts, completionTokens: replies }, role.prices);
    return totalUsage([
      use(agent, turns * opening + (growth * turns * (turns - 1)) / 2, turns * reply),
      use(user, questions * ROLE.instructions, questions * ROLE.reply),
      isJudged ? use(judge, ROLE.instructions + turns * growth, ROLE.reply) : undefined,
    ]);
  }
  function total(usages: Usage[]): Usage {
    const { promptTokens, completionTokens, cost } = totalUsage(usages);
    const scale = episodes / usages.length;
    const isPriced = [agent, user, judge].every((role) => !role || role.prices);
    return {
      promptTokens: Math.round(promptTokens * scale),
      completionTokens: Math.round(completionTokens * scale),
      cost: isPriced ? (cost ?? 0) * scale : undefined,
    };
  }
  const { turns } = staging.limits;
  return {
    direct: total(shapes.map((it) => usageOf(it, Math.min(it.turns, turns)))),
    looping: total(shapes.map((it) => usageOf(it, turns))),
  };
}

async function shapesOf({ tasks, world, variants }: Evaluation, { system }: Staging) {
  const engine = new Engine(world, { system });
  try {
    const play = await engine.runner({ kind: "baseline", name: "replanner" });
    const shapes: Shape[] = [];
    for (const task of pickTasks(tasks, undefined, Math.min(SAMPLE, tasks.length))) {
      const job = episodeJob(task, { variant: variants[0] });
      const played = await play(job, {}).catch(() => undefined);
      const episode =
        played && played.episode.outcome !== "error"
          ? played.episode
          : await (await engine.start(job)).end("answered");
      const isJudged = kindOf(task, world.kinds).question?.(task, episode) !== undefined;
      shapes.push({ ...shapeOf(episode), isJudged });
    }
    return shapes;
  } finally {
    await engine.close();
  }
}

function shapeOf({ messages, tools, events }: Episode): Omit<Shape, "isJudged"> {
  const tokensOf = (some: Message[]) => sum(some.map(roughTokens));
  const opening = roughTokens(tools) + tokensOf(messages.slice(0, 2));
  const replies = messages.filter(({ role }) => role === "assistant");
  const turns = replies.length;
  if (turns === 0) {
    const { turns, tokensATurn: growth } = UNKNOWN_WAY;
    return { opening, turns, growth, reply: ROLE.reply, questions: 1 };
  }
  const asked = events.filter((event) => event.type === "call" && event.tool === "ask_user");
  return {
    opening,
    turns,
    growth: tokensOf(messages.slice(2)) / turns,
    reply: tokensOf(replies) / turns,
    questions: asked.length + 1,
  };
}
