// The model server of the benchmarks. It gives a recorded episode's replies, turn by turn.
import { once } from "node:events";
import { createServer } from "node:http";
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import type { Workload } from "./workload.ts";

const ASSISTANT = Buffer.from('"assistant"');
/** Parsing every last request would take CPU from the harness that is being timed. */
const CHECK_EVERY = 20;

const requestSchema = z.object({
  tools: z.array(z.unknown()),
  messages: z.array(z.object({ role: z.string(), content: z.unknown().optional() })),
});

function turnOf(body: Buffer): number {
  let turn = 0;
  for (let at = body.indexOf(ASSISTANT); at >= 0; at = body.indexOf(ASSISTANT, at + 1)) turn += 1;
  return turn;
}

export async function scriptedServer({ episode, script }: Workload, latencyMs = 0) {
  const replies = episode.messages
    .filter((message) => message.role === "assistant")
    .map((message, turn) => {
      const choice = {
        index: 0,
        message,
        finish_reason: message.tool_calls ? "tool_calls" : "stop",
      };
      const prompt = 800 + 100 * turn;
      const usage = { prompt_tokens: prompt, completion_tokens: 20, total_tokens: prompt + 20 };
      const names = { id: "reply", object: "chat.completion", created: 0, model: "scripted" };
      return Buffer.from(JSON.stringify({ ...names, choices: [choice], usage }));
    });
  /** In ms: when each request came, and when each episode's last one did. */
  const times: { requests: number[]; endings: number[] } = { requests: [], endings: [] };

  function check(body: Buffer): void {
    const { tools, messages } = requestSchema.parse(JSON.parse(body.toString()));
    const results = messages.flatMap(({ role, content }) => (role === "tool" ? [content] : []));
    if (tools.length === script.tools.length && isDeepStrictEqual(results, script.results)) return;
    throw new Error(`A harness played another episode: ${body}`);
  }

  const server = createServer({ keepAliveTimeout: 60_000 }, (request, response) => {
    const chunks: Buffer[] = [];
    request.on("data", (chunk) => chunks.push(chunk));
    request.on("end", () => {
      const body = Buffer.concat(chunks);
      const turn = turnOf(body);
      const now = performance.now();
      times.requests.push(now);
      if (turn === replies.length - 1 && times.endings.push(now) % CHECK_EVERY === 1) check(body);
      const answer = () =>
        response.setHeader("content-type", "application/json").end(replies[turn]);
      if (latencyMs > 0) setTimeout(answer, latencyMs);
      else answer();
    });
  });
  await once(server.listen({ host: "127.0.0.1", port: 0, backlog: 4_096 }), "listening");
  const { port } = z.object({ port: z.number() }).parse(server.address());
  return {
    baseUrl: `http://127.0.0.1:${port}/v1`,
    /** Stops the server, and throws unless it saw this many whole episodes and nothing else. */
    finish(episodes: number) {
      server.close();
      server.closeAllConnections();
      const { requests, endings } = times;
      if (endings.length === episodes && requests.length === episodes * replies.length)
        return times;
      throw new Error(
        `${requests.length} requests ended ${endings.length} of ${episodes} episodes.`,
      );
    },
  };
}
