import { type BaseTask, type Progress, parseInput } from "@detour/core";
import { refuseUnjudged } from "@detour/evaluator";
import { type HttpOptions, type JsonService, listen, type Serving } from "@detour/host";
import { domainOf } from "@detour/injector";
import { tidyMessage, wireMessageSchema } from "@detour/models";
import { Engine, type StagingOptions, type ToolOptions } from "@detour/rollout";
import { z } from "zod";
import { loadOwnWorld, type OwnCode, type OwnWorld, suiteIn } from "../domain-registry.ts";
import { Refusal, route } from "./json-route.ts";
import { Sessions } from "./sessions.ts";

export interface EnvironmentsOptions extends ToolOptions, OwnCode, OwnWorld, StagingOptions {
  http: HttpOptions;
  /** A shipped suite or a JSONL file. The default is the world's cases, or else `arena-3`. */
  suite?: string;
  /** The URL of a Redis, through which live tools share their cache and rate limits. */
  redis?: string;
  /** Episodes under way at once. The default is 1,024. */
  maxSessions?: number;
  /** A session with no step for this long is dropped. The default is 1,800. */
  idleSeconds?: number;
  progress?: Progress;
}

const limitsSchema = z.object({
  maxSessions: z.number().int().min(1).max(1_000_000).default(1024),
  idleSeconds: z.number().positive().max(604_800).default(1800),
});
const resetSchema = z.strictObject({
  task: z.string(),
  static: z.boolean().default(false),
  maxTurns: z.number().int().min(1).max(1000).optional(),
});
const closeSchema = z.strictObject({ session: z.string() });
const stepSchema = closeSchema.extend({
  message: wireMessageSchema.transform(tidyMessage),
  finishReason: z.string().max(64).optional(),
});
const endSchema = closeSchema.extend({
  reason: z.enum(["answered", "context_overflow", "turn_limit", "token_limit"]),
});

function serviceOf(tasks: Map<string, BaseTask>, sessions: Sessions): JsonService {
  // Sorted, because a file's own order may follow the levels.
  const ids = [...tasks.keys()].sort();
  return {
    base: "/v1",
    refusal: (error) => ({ error }),
    routes: {
      "/v1/tasks": route(z.strictObject({}), () => ({ tasks: ids })),
      "/v1/reset": route(resetSchema, (body) => {
        const task = tasks.get(body.task);
        if (!task) throw new Refusal(404, "The suite has no such task. /v1/tasks lists them.");
        return sessions.reset(task, body.static ? "twin" : "dynamic", body.maxTurns);
      }),
      "/v1/step": route(stepSchema, ({ session, ...turn }) => sessions.step(session, turn)),
      "/v1/end": route(endSchema, ({ session, reason }) => sessions.end(session, reason)),
      "/v1/close": route(closeSchema, async ({ session }) => {
        await sessions.close(session);
        return {};
      }),
    },
  };
}

/** Serves a suite's tasks through reset and step, for trainers that make their own rollouts. */
export async function serveEnvironments(options: EnvironmentsOptions): Promise<Serving> {
  const { maxSessions, idleSeconds } = options;
  const limits = parseInput(limitsSchema, { maxSessions, idleSeconds }, "serveEnvironments");
  const world = await loadOwnWorld(options);
  const engine = new Engine(world, { ...options, toolsRedis: options.redis, probe: true });
  try {
    const { tasks } = await suiteIn(world, options.suite);
    refuseUnjudged(tasks, engine.staging.judge, world.kinds);
    engine.checkTools(tasks);
    await engine.cast();
    const sessions = new Sessions(engine, {
      ...limits,
      isShared: tasks.some((task) => domainOf(task, world.domains).isShared),
    });
    const byId = new Map(tasks.map((task) => [task.id, task]));
    const serving = await listen(serviceOf(byId, sessions), options.http);
    const closed = serving.closed.then(() => sessions.closeAll()).then(() => engine.close());
    return { url: serving.url, closed, close: () => serving.close().then(() => closed) };
  } catch (error) {
    await engine.close();
    throw error;
  }
}
