import { randomUUID } from "node:crypto";
import {
  InputError,
  messageSchema,
  type Progress,
  parseInput,
  replySchema,
  type Turn,
  usageSchema,
} from "@detour/core";
import {
  type ChatModel,
  type ChatRequest,
  createChatModel,
  type ModelSettings,
  modelSettingsSchema,
} from "@detour/models";
import type { JobHandler } from "@detour/queue";
import { z } from "zod";
import type { Workbench } from "../worker/job-kinds.ts";
import { remoteQueue } from "../worker/remote-queue.ts";

const setupSchema = z.object({ model: modelSettingsSchema.omit({ recordings: true }) });
const requestSchema = z.object({ messages: z.array(messageSchema), seed: z.number().optional() });
const turnSchema = z.object({
  message: replySchema,
  finishReason: z.string().optional(),
  usage: usageSchema.optional(),
  policy: z.string().optional(),
});

/** A model whose calls are made by the workers of a Redis, with their keys. */
export async function remoteModel(
  settings: ModelSettings,
  options: { url: string; capacity: number; drain?: AbortSignal; progress: Progress },
): Promise<ChatModel> {
  if (settings.recordings) {
    throw new InputError("Recordings lie on one machine's disk. Use them without --redis.");
  }
  const queue = await remoteQueue<ChatRequest & { id: string }, Turn>("completions", {
    ...options,
    setup: { model: settings },
    parse: (turn) => turnSchema.parse(turn),
  });
  return {
    settings,
    complete: ({ messages, seed }) => queue.run({ id: randomUUID(), messages, seed }),
    close: queue.close,
  };
}

/** A worker's side of `remoteModel`. */
export async function acceptCompletions(given: unknown, bench: Workbench): Promise<JobHandler> {
  const setup = parseInput(setupSchema, given, "the run");
  bench.equipment.checkKeys(setup);
  const model = createChatModel(setup.model, { warn: (message) => bench.log.warn(message) });
  return {
    run: (job, signal) => model.complete({ ...parseInput(requestSchema, job, "a job"), signal }),
    close: model.close,
  };
}
