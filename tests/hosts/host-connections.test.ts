// Where requests go, and which keys and headers go with them.
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import type { Message } from "@detour/core";
import { createChatModel } from "detour/models";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { completion, modelServer } from "../support/model-server.ts";
import { freePort } from "../support/redis-server.ts";

const messages: Message[] = [{ role: "user", content: "Hello" }];
const DONE = completion({ content: "Done." });

afterEach(() => vi.unstubAllEnvs());

/** A server that sees requests of any method, and keeps a line for each. */
async function plainServer(answer: (line: string) => { status: number; location?: string }) {
  const seen: { line: string; key?: string }[] = [];
  const server = createServer(async (request, response) => {
    const line = `${request.method} ${request.url} ${(await text(request)).length > 0}`;
    seen.push({ line, key: request.headers.authorization });
    const { status, location = "" } = answer(line);
    response.writeHead(status, { location }).end(JSON.stringify(DONE.body));
  }).on("connect", (_, socket) => socket.end("HTTP/1.1 403 Forbidden\r\n\r\n"));
  const port = await freePort();
  await new Promise<void>((resolve) => server.listen(port, "127.0.0.1", resolve));
  onTestFinished(() => void server.close().closeAllConnections());
  return { origin: `http://127.0.0.1:${port}`, seen };
}

const hello = (baseUrl: string, settings = {}) =>
  createChatModel({ model: "m", baseUrl, ...settings }).complete({ messages });

test.for([
  [307, "POST /moved true"],
  [303, "GET /moved false"],
] as const)(
  "redirect: a %i is followed, with the key only on the same origin",
  async ([status, line]) => {
    vi.stubEnv("OPENAI_API_KEY", "sk-of-the-first");
    const other = await plainServer(() => ({ status: 200 }));
    const first = await plainServer((asked) => ({
      status,
      location: asked === line ? `${other.origin}/moved` : "/moved",
    }));
    expect((await hello(`${first.origin}/v1`)).message.content).toBe("Done.");
    expect(first.seen[1]).toEqual({ line, key: "Bearer sk-of-the-first" });
    expect(other.seen).toEqual([{ line, key: undefined }]);
  },
);

test("proxy-plain-http: a plain request goes through the proxy with no tunnel", async () => {
  const proxy = await plainServer(() => ({ status: 200 }));
  for (const name of ["http_proxy", "HTTP_PROXY"]) vi.stubEnv(name, proxy.origin);
  for (const name of ["no_proxy", "NO_PROXY"]) vi.stubEnv(name, "");
  expect((await hello("http://models.invalid/v1")).message.content).toBe("Done.");
  expect(proxy.seen[0]?.line).toBe("POST http://models.invalid/v1/chat/completions true");
});

test.for(["chat", "anthropic"] as const)(
  "openai-env-headers: none reaches another server by the %s API",
  async (api) => {
    for (const vendor of ["OPENAI", "ANTHROPIC"]) {
      for (const name of ["API_KEY", "AUTH_TOKEN", "ORG_ID", "PROJECT_ID"])
        vi.stubEnv(`${vendor}_${name}`, "made-up");
      vi.stubEnv(`${vendor}_CUSTOM_HEADERS`, "x-gateway-key: made-up\nAuthorization: made-up");
    }
    vi.stubEnv("ITS_KEY", "its-own");
    const { baseUrl, requests } = await modelServer(() => ({
      body: { ...DONE.body, content: [] },
    }));
    await hello(baseUrl, { api, apiKeyEnv: "ITS_KEY" });
    expect(JSON.stringify(requests[0]?.headers)).not.toContain("made-up");
    expect(requests[0]?.headers.authorization).toBe("Bearer its-own");
    vi.stubEnv(api === "chat" ? "OPENAI_BASE_URL" : "ANTHROPIC_BASE_URL", baseUrl);
    await hello(baseUrl, { api });
    expect(requests[1]?.headers["x-gateway-key"]).toBe("made-up");
  },
);

test("Azure gets its key in its own header, at its deployment's address", async () => {
  vi.stubEnv("ITS_KEY", "its-own");
  const { baseUrl, requests } = await modelServer(() => DONE);
  await hello(baseUrl.replace("/v1", "?api-version=2024-10-21"), { apiKeyEnv: "ITS_KEY" });
  expect(requests[0]).toMatchObject({
    path: "/openai/deployments/m/chat/completions?api-version=2024-10-21",
    headers: { "api-key": "its-own" },
  });
});
