import { deriveSeed, type Message } from "@detour/core";
import type { z } from "zod";
import { Rejection, rejecting, type Stage } from "../rejection.ts";
import type { ModelCalls, StoredReply } from "./model-calls.ts";
import { prompt } from "./prompts.ts";
import { fitted, jsonIn } from "./read-reply.ts";

/** Faults in the form of a reply. Only the model that wrote it can mend them. */
const MALFORMED = {
  json: "the reply is not valid JSON",
  schema: "the reply does not fit its schema",
  cutOff: "the reply was cut off",
};
const TOO_LONG = "the prompt is too long for the model";

export interface Assignment<Reply, Result> {
  stage: Stage;
  prompt: string;
  schema: z.ZodType<Reply>;
  /** Tests a reply, and may ask for others to do so. A `Rejection` goes back for repair. */
  accept(reply: Reply, text: string): Result | Promise<Result>;
}

/** Gets one item's replies from the model, and keeps the faults that it sent back for repair. */
export class Writer {
  readonly sentBack: Rejection[] = [];

  constructor(
    private readonly calls: Pick<ModelCalls, "ask">,
    private readonly options: { item: string; seed: string; repairs: number },
  ) {}

  async write<Reply, Result>(assignment: Assignment<Reply, Result>): Promise<Result> {
    const { stage } = assignment;
    const { item, seed: runSeed, repairs } = this.options;
    const opening: Message = { role: "user", content: assignment.prompt };
    let messages: Message[] = [opening];
    for (let round = 0; ; round++) {
      const seed = deriveSeed(runSeed, item, round);
      const reply = await this.calls.ask({ stage, messages, seed });
      try {
        return await assignment.accept(await parse(reply, assignment), reply.text);
      } catch (error) {
        if (!(error instanceof Rejection) || round === repairs || !mendable(error, stage)) {
          throw error;
        }
        this.sentBack.push(error);
        // Earlier tries are left out, so that a repair needs no more context than the first did.
        messages = [
          opening,
          { role: "assistant", content: reply.text || "(nothing)" },
          {
            role: "user",
            content: prompt("repair", { reason: error.reason, detail: error.detail }),
          },
        ];
      }
    }
  }
}

function mendable({ stage, reason }: Rejection, own: Stage): boolean {
  return reason !== TOO_LONG && (stage === own || !Object.values(MALFORMED).includes(reason));
}

async function parse<Reply>(
  { text, finishReason }: StoredReply,
  { stage, schema }: Pick<Assignment<Reply, unknown>, "stage" | "schema">,
): Promise<Reply> {
  if (finishReason === "context") {
    throw new Rejection(stage, TOO_LONG, "Use a model with a longer context.");
  }
  if (finishReason === "length") {
    throw new Rejection(stage, MALFORMED.cutOff, "It ran past the cap on tokens. Write less.");
  }
  const json = await rejecting(stage, MALFORMED.json, () => jsonIn(text));
  return rejecting(stage, MALFORMED.schema, () => fitted(schema, json));
}
