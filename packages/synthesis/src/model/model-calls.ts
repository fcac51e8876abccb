import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import {
  digest,
  FatalError,
  formatVersion,
  type Message,
  messageOf,
  type Queue,
  readJson,
  type Usage,
  usageSchema,
  writeJson,
} from "@detour/core";
import { totalUsage } from "@detour/evaluator";
import type { Model } from "@detour/models";
import { localQueue } from "@detour/queue";
import { z } from "zod";
import { type Stage, Unfinished } from "../rejection.ts";

/** Holds each reply, under a hash of its request. */
const REPLIES = "replies";

const storedSchema = z.object({
  format: formatVersion(1),
  stage: z.string(),
  writtenBy: z.string(),
  text: z.string(),
  finishReason: z.string().optional(),
  usage: usageSchema.optional(),
});
export type StoredReply = z.infer<typeof storedSchema>;

/** For the whole run, over all its starts. Calls under way can overshoot `tokens`. */
export interface Budget {
  calls: number;
  tokens?: number;
}

export interface CallOptions {
  model: Model;
  /** The run's. */
  folder: string;
  budget: Budget;
  concurrency: number;
  signal?: AbortSignal;
}

interface Request {
  stage: Stage;
  messages: Message[];
  seed: number;
}

/** What the replies that a run's folder holds have used. */
export async function usedBy(run: string): Promise<{ calls: number; usage: Usage }> {
  const folder = join(run, REPLIES);
  const names = existsSync(folder) ? await readdir(folder) : [];
  const usages: (Usage | undefined)[] = [];
  for (const name of names.filter((file) => file.endsWith(".json"))) {
    usages.push((await readJson(join(folder, name), storedSchema)).usage);
  }
  return { calls: usages.length, usage: totalUsage(usages) };
}

/** A run's calls to its model: queued, held to a budget, and never paid for twice. */
export class ModelCalls {
  calls = 0;
  usage: Usage = totalUsage([]);
  /** Whether a call was denied for the budget. */
  overBudget = false;
  /** A failure that every further call would meet too. */
  fatal: FatalError | undefined;
  readonly #queue: Queue<Request & { id: string }, StoredReply>;

  private constructor(private readonly options: CallOptions) {
    this.#queue = localQueue((job) => this.#send(job), options);
  }

  static async open(options: CallOptions): Promise<ModelCalls> {
    return Object.assign(new ModelCalls(options), await usedBy(options.folder));
  }

  /** The reply to a request. Where there is none to be had, it throws `Unfinished`. */
  async ask(request: Request): Promise<StoredReply> {
    const id = digest([request.messages, request.seed]);
    try {
      this.options.signal?.throwIfAborted();
      if (existsSync(this.#pathOf(id))) return await readJson(this.#pathOf(id), storedSchema);
      return await this.#queue.run({ id, ...request });
    } catch (error) {
      if (error instanceof FatalError) this.fatal ??= error;
      throw new Unfinished(request.stage, messageOf(error));
    }
  }

  async #send({ id, stage, messages, seed }: Request & { id: string }): Promise<StoredReply> {
    const { model, budget, signal } = this.options;
    const { promptTokens, completionTokens } = this.usage;
    if (this.fatal) throw this.fatal;
    signal?.throwIfAborted();
    if (
      this.calls >= budget.calls ||
      promptTokens + completionTokens >= (budget.tokens ?? Infinity)
    ) {
      this.overBudget = true;
      throw new Error("the budget is spent");
    }
    this.calls += 1;
    const { message, finishReason, usage, policy } = await model
      .complete({ messages, seed })
      .catch((error) => {
        this.calls -= 1;
        throw error;
      });
    this.usage = totalUsage([this.usage, usage]);
    const [writtenBy, text] = [policy ?? model.name, message.content ?? ""];
    const reply = { format: 1, stage, writtenBy, text, finishReason, usage } as const;
    await writeJson(this.#pathOf(id), reply);
    return reply;
  }

  #pathOf(id: string): string {
    return join(this.options.folder, REPLIES, `${id}.json`);
  }
}
