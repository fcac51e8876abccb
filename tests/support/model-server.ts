import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import type { ChatTool, Message } from "@detour/core";
import { onTestFinished } from "vitest";

export interface Received {
  path: string;
  headers: IncomingHttpHeaders;
  body: { messages: Message[]; tools?: ChatTool[]; [field: string]: unknown };
}

/** A JSON reply, or a function that treats the connection as it likes. */
export type Answer =
  | { status?: number; headers?: Record<string, string>; body: unknown }
  | ((response: ServerResponse) => void);

/** A chat completion that holds the given message. */
export function completion(message: object, finishReason = "stop", fields: object = {}) {
  const choices = [{ message: { role: "assistant", ...message }, finish_reason: finishReason }];
  return { body: { model: "served", choices, ...fields } };
}

/** A local server that answers as told, keeps what it was sent, and closes with the test. */
export async function modelServer(
  answer: (request: Received, index: number) => Answer | Promise<Answer>,
) {
  const requests: Received[] = [];
  const server = createServer(async (incoming, response) => {
    if (incoming.method !== "POST") return void response.writeHead(405).end();
    const body = JSON.parse(await text(incoming).catch(() => "null"));
    if (body === null) return;
    const request = { path: incoming.url ?? "", headers: incoming.headers, body };
    const reply = await answer(request, requests.push(request) - 1);
    if (typeof reply === "function") return reply(response);
    const headers = { "content-type": "application/json", ...reply.headers };
    response.writeHead(reply.status ?? 200, headers).end(JSON.stringify(reply.body));
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  const baseUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  onTestFinished(close);
  return { baseUrl, requests, close };
}

/** Ways in which a request can fail without a status. */
export const BREAKAGES = {
  dropped: (response: ServerResponse) => void response.destroy(),
  hang: () => {},
  endless(response: ServerResponse) {
    response.writeHead(200, { "content-type": "application/json" });
    const drip = setInterval(() => response.write(" "), 20);
    response.on("close", () => clearInterval(drip));
  },
};
