import { type AnyTask, parseInput, replySchema } from "@detour/core";
import { type HttpOptions, type JsonService, listen, type Serving } from "@detour/tools";
import { z } from "zod";
import { importDomains, withBuiltInDomains } from "../domain-registry.ts";
import { loadAnySuite } from "../tasks/load-suite.ts";
import { Refusal, route } from "./json-route.ts";
import { openTools, type ToolOptions } from "./open-tools.ts";
import { Sessions } from "./sessions.ts";

export interface EnvironmentsOptions extends ToolOptions {
  http: HttpOptions;
  /** `arena` (the default) or a JSONL file. */
  suite?: string;
  domainModules?: readonly string[];
  /** The URL of a Redis, through which live tools share their cache and rate limits. */
  redis?: string;
  /** Episodes under way at once. The default is 1,024. */
  maxSessions?: number;
  /** A session with no step for this long is dropped. The default is 1,800. */
  idleSeconds?: number;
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
  message: replySchema,
  finishReason: z.string().max(64).optional(),
});

function serviceOf(tasks: Map<string, AnyTask>, sessions: Sessions): JsonService {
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
      "/v1/close": route(closeSchema, ({ session }) => {
        sessions.close(session);
        return {};
      }),
    },
  };
}

/** Serves a suite's tasks through reset and step, for trainers that make their own rollouts. */
export async function serveEnvironments(options: EnvironmentsOptions): Promise<Serving> {
  const { maxSessions, idleSeconds } = options;
  const limits = parseInput(limitsSchema, { maxSessions, idleSeconds }, "serveEnvironments");
  const known = withBuiltInDomains(await importDomains(options.domainModules));
  const toolbox = options.tools ? await openTools(options) : undefined;
  const domains = toolbox ? [toolbox.domain, ...known] : known;
  try {
    const { tasks } = await loadAnySuite(options.suite, domains);
    const sessions = new Sessions(domains, limits);
    const byId = new Map(tasks.map((task) => [task.id, task]));
    const serving = await listen(serviceOf(byId, sessions), options.http);
    const closed = serving.closed.then(() => sessions.closeAll()).then(toolbox?.close);
    return { url: serving.url, closed, close: () => serving.close().then(() => closed) };
  } catch (error) {
    await toolbox?.close();
    throw error;
  }
}
