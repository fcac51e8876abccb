// What the three strict hosts share. Each refuses a request as its API's reference says it would.
import { createHmac } from "node:crypto";
import type { Message } from "@detour/core";
import { z } from "zod";
import { type Answer, modelServer } from "../../support/model-server.ts";

/** A model's next message, before any API has dressed it. */
export interface Move {
  thought: string;
  text: string;
  calls: { id: string; name: string; args: string }[];
}

export interface Counts {
  prompt: number;
  cached: number;
  completion: number;
}

export interface Dress {
  path: string;
  /** Throws if the request breaks a rule. `moves` are those that the host has sent, by first call. */
  read(body: unknown, moves: Map<string, Move>): { messages: Message[]; wantsCache: boolean };
  reply(move: Move, counts: Counts): object;
  events(move: Move, counts: Counts, body: Record<string, unknown>): object[];
}

export const sign = (thought: string) =>
  createHmac("sha256", "host").update(thought).digest("base64");

export function demand(holds: unknown, complaint: string): asserts holds {
  if (!holds) throw new Error(complaint);
}

/** A text in the small pieces that a stream would bring. */
export const pieces = (text: string) => text.match(/[\s\S]{1,7}/gu) ?? [];

/** The schemas that Gemini's API takes, the narrowest of any host's. */
export const narrowSchema: z.ZodType = z.lazy(() =>
  z
    .strictObject({
      type: z.string(),
      description: z.string(),
      default: z.unknown(),
      enum: z.array(z.string()),
      pattern: z.string(),
      properties: z.record(z.string(), narrowSchema),
      required: z.array(z.string()),
      items: narrowSchema,
      anyOf: z.array(narrowSchema),
      ...Object.fromEntries(
        ["imum", "Length", "Items"].flatMap((end) =>
          [`min${end}`, `max${end}`].map((name) => [name, z.number()]),
        ),
      ),
    })
    .partial(),
);

/** A reply as server-sent events, in writes that split its lines and its characters. */
export function eventStream(events: (object | string)[]): Answer {
  const lines = events.map((event) => {
    if (typeof event === "string") return `data: ${event}\n\n`;
    return `${"type" in event ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`;
  });
  const bytes = Buffer.from(`: waiting\n\n${lines.join("")}`);
  return (response) => {
    response.writeHead(200, { "content-type": "text/event-stream" });
    for (let at = 0; at < bytes.length; at += 997) response.write(bytes.subarray(at, at + 997));
    response.end();
  };
}

/** A server with one API, whose model thinks before each of the messages that `next` gives. */
export async function strictHost(
  dress: Dress,
  next: (messages: Message[]) => Omit<Move, "thought">,
) {
  const moves = new Map<string, Move>();
  const refusals: string[] = [];
  const total: Counts = { prompt: 0, cached: 0, completion: 0 };
  const server = await modelServer(({ path, body }, index) => {
    if (path !== `/v1${dress.path}`) return { status: 404, body: { error: "No such path." } };
    try {
      const { messages, wantsCache } = dress.read(body, moves);
      const { text, calls } = next(messages);
      const named = calls.map((call, at) => ({ ...call, id: `c_${index}_${at}` }));
      const move = { thought: `Je réfléchis… ${index}`, text, calls: named };
      if (named[0]) moves.set(named[0].id, move);
      const cached = wantsCache ? 100 * Math.max(0, messages.length - 2) : 0;
      const counts = { prompt: 100 * messages.length, cached, completion: 10 };
      for (const name of ["prompt", "cached", "completion"] as const) total[name] += counts[name];
      if (!body.stream) return { body: dress.reply(move, counts) };
      return eventStream(dress.events(move, counts, body));
    } catch (error) {
      refusals.push(String(error));
      return {
        status: 400,
        body: { error: { type: "invalid_request_error", message: String(error) } },
      };
    }
  });
  return { ...server, refusals, total };
}
