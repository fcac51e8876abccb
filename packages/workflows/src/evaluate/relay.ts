import { existsSync } from "node:fs";
import type { IncomingHttpHeaders, IncomingMessage, ServerResponse } from "node:http";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import {
  DetourError,
  dataWithoutSecrets,
  digest,
  formatVersion,
  isJsonObject,
  type JsonObject,
  messageOf,
  parsedOrAsItIs,
  readJson,
  writeJson,
} from "@detour/core";
import { listen } from "@detour/host";
import {
  type ApiName,
  billOf,
  modelSettingsSchema,
  Overheard,
  openHttpClient,
  priced,
  readRawReply,
} from "@detour/models";
import { isOutageStatus, type MeteredDesk } from "@detour/rollout";
import { z } from "zod";

export const relaySchema = modelSettingsSchema.pick({ prices: true, recordings: true });
export type RelaySettings = z.infer<typeof relaySchema>;

const replySchema = z.object({
  format: formatVersion(1),
  status: z.number(),
  type: z.string(),
  body: z.string(),
});
type Reply = z.infer<typeof replySchema>;

/** The variables that name a server, each with where the vendor's own client goes without it. */
const SERVERS = {
  OPENAI_BASE_URL: "https://api.openai.com/v1",
  ANTHROPIC_BASE_URL: "https://api.anthropic.com",
};

/** The requests whose tokens are counted, by the end of their path. */
const COUNTED: { path: string; api: ApiName }[] = [
  { path: "/chat/completions", api: "chat" },
  { path: "/responses", api: "responses" },
  { path: "/v1/messages", api: "anthropic" },
];

const LAST_BYTES_MS = 1_000;

/** These are about one connection. A reply is asked for unpacked, so that it can be read. */
const OWN_HEADERS =
  /^(?:host|connection|keep-alive|proxy-.*|te|trailer|transfer-encoding|upgrade|expect|content-length|accept-encoding)$/;

function passedOn(headers: IncomingHttpHeaders): Record<string, string> {
  const entries = Object.entries(headers).filter(([name]) => !OWN_HEADERS.test(name));
  return Object.fromEntries(entries.map(([name, value = ""]) => [name, [value].flat().join(", ")]));
}

/** One of the agent's requests, and where it is meant to go. */
interface Asked {
  url: URL;
  method: string;
  headers: Record<string, string>;
  body: Buffer;
  counted?: { api: ApiName; body: JsonObject };
  /** What a recording knows it by. */
  key: [route: string, body: unknown];
}

async function readRequest(request: IncomingMessage, server: URL, rest: string): Promise<Asked> {
  const { method = "GET" } = request;
  const url = new URL(server);
  const { pathname, searchParams } = new URL(`http://relay${rest}`);
  url.pathname = server.pathname.replace(/\/$/, "") + pathname;
  for (const [name, value] of searchParams) url.searchParams.append(name, value);
  const body = await buffer(request);
  const json = parsedOrAsItIs(body.toString());
  const asked = { url, method, headers: passedOn(request.headers), body };
  const route = COUNTED.find(({ path }) => method === "POST" && url.pathname.endsWith(path));
  if (!route) return { ...asked, key: [`${method} ${rest}`, json] };
  const counted = { api: route.api, body: isJsonObject(json) ? json : {} };
  return { ...asked, counted, key: [route.path, json] };
}

/**
 * Stands between one episode's agent and its models' servers. It passes on every request, and
 * counts and caps those for a reply. `onFault` hears of what should end the episode.
 */
export async function startRelay(
  desk: MeteredDesk,
  { prices, recordings }: RelaySettings,
  onFault: (error: unknown) => void,
) {
  const heard = new Overheard();
  const client = await openHttpClient();
  let isDown = false;

  /** Streams the server's reply to the agent, and leaves it to the caller to end it. */
  async function ask(asked: Asked, response: ServerResponse): Promise<Reply> {
    const { counted } = asked;
    if (counted) await desk.meter?.check();
    const answer = await client.request({ ...asked, signal: desk.signal });
    const { statusCode: status, headers } = answer;
    response.writeHead(status, passedOn(headers));
    const chunks: Buffer[] = [];
    for await (const chunk of answer.body) {
      chunks.push(chunk);
      // What is not a stream waits until it is counted, so that no next request outruns the cap.
      if (String(headers["content-type"]).includes("event-stream")) response.write(chunk);
    }
    const [type, bytes] = [
      String(headers["content-type"] ?? "application/json"),
      Buffer.concat(chunks),
    ];
    const reply: Reply = { format: 1, status, type, body: bytes.toString() };
    if (counted && status === 200) charge(counted, reply.body);
    if (!type.includes("event-stream")) response.write(bytes);
    return reply;
  }

  function charge({ api, body }: NonNullable<Asked["counted"]>, text: string): void {
    // A stream that was not asked for its counts has none, and its cost is then an estimate.
    const { reply, usage } = readRawReply(api, text);
    const model = String(body.model ?? "the agent's model");
    const bill = billOf({ model, prices }, { body, reply, end: "answered" }, usage);
    if (bill) desk.meter?.charge(bill);
  }

  function note({ api, body }: NonNullable<Asked["counted"]>, text: string): void {
    const { reply, usage } = readRawReply(api, text);
    if (usage) desk.tally?.(priced(usage, prices));
    try {
      if (!reply.error) heard.add(api, body, reply);
    } catch {
      // A reply that cannot be read is the agent's to deal with, and nothing to learn from.
    }
  }

  async function recall(asked: Asked, response: ServerResponse): Promise<Reply> {
    if (!recordings) return ask(asked, response);
    // The seed keeps trials apart, whose requests are the same.
    const [route, body] = asked.key;
    const name = digest(dataWithoutSecrets([route, desk.seed, body]));
    const path = join(recordings.folder, `${name}.json`);
    if (existsSync(path)) {
      const reply = await readJson(path, replySchema);
      response.writeHead(reply.status, { "content-type": reply.type }).write(reply.body);
      return reply;
    }
    if (recordings.mode === "replay") {
      throw new DetourError(
        `${recordings.folder} has no reply to this request. Record again with --record.`,
      );
    }
    const reply = await ask(asked, response);
    const isText = /json|^text\//.test(reply.type);
    if (reply.status === 200 && isText) await writeJson(path, reply);
    return reply;
  }

  const mounts = Object.entries(SERVERS).map(([variable, usual]) => {
    const server = new URL(process.env[variable] || usual);
    // Some clients go by whether an address ends in /v1.
    const end = /\/v1\/?$/.test(server.pathname) ? "/v1" : "";
    return { variable, server, path: `/${variable}${end}` };
  });
  const refusal = (message: string) => ({ error: { message } });
  const underWay = new Set<Promise<void>>();

  async function pass(path: string, request: IncomingMessage, response: ServerResponse) {
    try {
      const mount = mounts.find((it) => path.startsWith(`${it.path}/`));
      if (!mount) return void response.writeHead(404).end();
      const asked = await readRequest(request, mount.server, path.slice(mount.path.length));
      const reply = await recall(asked, response);
      isDown = isOutageStatus(reply.status);
      if (asked.counted && reply.status === 200) note(asked.counted, reply.body);
      response.end();
    } catch (error) {
      // A failure of the network goes to the agent, whose client may try again.
      isDown = true;
      if (error instanceof DetourError) onFault(error);
      if (response.headersSent) return void response.destroy();
      response.writeHead(502, { "content-type": "application/json" });
      response.end(JSON.stringify(refusal(messageOf(error))));
    }
  }

  const { url, close } = await listen(
    {
      base: "",
      refusal,
      routes: {},
      other(...given) {
        const passing = pass(...given).finally(() => underWay.delete(passing));
        underWay.add(passing);
        return passing;
      },
    },
    { port: 0 },
  );
  return {
    /** The variables that lead an agent here. */
    env: Object.fromEntries(mounts.map(({ variable, path }) => [variable, url + path])),
    /** Whether the last request met an outage. */
    isDown: () => isDown,
    async close() {
      // An agent may end on a stream's last event, a moment before the stream does.
      await Promise.race([Promise.all(underWay), setTimeout(LAST_BYTES_MS, 0, { ref: false })]);
      desk.keep?.(heard.conversations);
      await Promise.all([close(), client.close()]);
    },
  };
}
