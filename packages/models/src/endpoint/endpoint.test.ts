import { setTimeout as sleep } from "node:timers/promises";
import { FatalError } from "@detour/core";
import { afterEach, describe, expect, test, vi } from "vitest";
import { type Answer, BREAKAGES, modelServer } from "../../../../tests/support/model-server.ts";
import { Endpoint } from "./endpoint.ts";
import { endpointSettingsSchema } from "./endpoint-settings.ts";

const OK = { body: { ok: true } };
const NOW = { "retry-after": "0" };
const post = (endpoint: Endpoint, body = {}, signal?: AbortSignal) =>
  endpoint.post({ path: "/x", body, read: (reply) => reply, signal });

afterEach(() => vi.unstubAllEnvs());

describe.for<[string, Answer]>([
  ...Object.entries(BREAKAGES),
  ["a 500", { status: 500, headers: NOW, body: {} }],
  ["an error inside a 200", { body: { error: { code: 502, message: "upstream" } } }],
  ["a proxy's page", (response) => response.end("<html>Wait</html>")],
])("after %s", ([, failure]) => {
  test("the request is sent again", async () => {
    const { baseUrl, requests } = await modelServer((_, index) => (index === 0 ? failure : OK));
    expect(await post(new Endpoint({ baseUrl, timeoutSeconds: 1 }))).toEqual({ ok: true });
    expect(requests.length).toBeGreaterThan(1);
  });
});

test("a kept connection that the server closes is replaced at once, in silence", async () => {
  const { baseUrl, requests } = await modelServer((_, index) =>
    index === 1 ? BREAKAGES.dropped : OK,
  );
  const [warn, onTry] = [vi.fn(), vi.fn()];
  const endpoint = new Endpoint({ baseUrl }, { warn });
  await post(endpoint);
  await endpoint.post({ path: "/x", body: {}, read: String, onTry });
  expect(requests).toHaveLength(3);
  expect(warn).not.toHaveBeenCalled();
  expect(onTry.mock.calls.map(([{ end }]) => end)).toEqual(["refused", "answered"]);
});

test("retries happen in one layer", async () => {
  const { baseUrl, requests } = await modelServer(() => ({ status: 500, headers: NOW, body: {} }));
  await expect(post(new Endpoint({ baseUrl, tries: 4 }))).rejects.toThrow(/500.*after 4 tries/);
  expect(requests).toHaveLength(4);
});

test("a body that grows without end is cut off", async () => {
  const { baseUrl } = await modelServer(() => (response) => {
    const pour = () => response.write(Buffer.alloc(1 << 20, " "), (error) => error || pour());
    pour();
  });
  await expect(post(new Endpoint({ baseUrl, tries: 1 }))).rejects.toThrow("over 32 MB");
});

test.for<[number, unknown, RegExp]>([
  [401, { error: { message: "Incorrect API key" } }, /Check the key/],
  [400, [{ error: { message: "API key not valid.", status: "INVALID_ARGUMENT" } }], /the key/],
  [402, { error: { message: "Insufficient Balance" } }, /quota is spent/],
  [429, [{ error: { details: [{ quotaId: "GenerateRequestsPerDayPerProject" }] } }], /spent/],
  [404, { error: "model 'x' not found" }, /model 'x' not found.*ends in \/v1/],
  [400, { object: "error", message: "requires --enable-auto-tool-choice" }, /--tool-protocol/],
])("a %i that every request would meet is fatal at once", async ([status, body, advice]) => {
  const { baseUrl, requests } = await modelServer(() => ({ status, body }));
  const error = await post(new Endpoint({ baseUrl })).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(FatalError);
  expect(String(error)).toMatch(advice);
  expect(requests).toHaveLength(1);
});

test("Gemini's limit by the minute is waited out, for the time in its body", async () => {
  const error = { message: "You exceeded your current quota", details: [{ retryDelay: "0.7s" }] };
  const { baseUrl } = await modelServer((_, index) =>
    index === 0 ? { status: 429, body: [{ error }] } : OK,
  );
  const warn = vi.fn();
  await post(new Endpoint({ baseUrl }, { warn }));
  expect(warn).toHaveBeenCalledWith(expect.stringContaining("again in 0.7 s"));
});

test("a wait of hours stops the run", async () => {
  const headers = { "retry-after": new Date(Date.now() + 7_200_000).toUTCString() };
  const { baseUrl } = await modelServer(() => ({ status: 429, headers, body: {} }));
  await expect(post(new Endpoint({ baseUrl }))).rejects.toThrow("wait of 120 minutes");
});

test("fewer requests go at once to a server that is busy", async () => {
  let active = 0;
  const { baseUrl, requests } = await modelServer(async () => {
    if (active >= 4) return { status: 429, headers: NOW, body: {} };
    active += 1;
    await sleep(20);
    active -= 1;
    return OK;
  });
  const endpoint = new Endpoint({ baseUrl, tries: 30 });
  await Promise.all(Array.from({ length: 60 }, () => post(endpoint)));
  expect(requests.length).toBeLessThan(240);
});

test("requests that break the server are lost alone, and a broken server ends the run", async () => {
  let broken = false;
  const { baseUrl } = await modelServer(({ body }) =>
    broken || body.poison ? { status: 500, body: {} } : OK,
  );
  const endpoint = new Endpoint({ baseUrl, tries: 1 });
  await post(endpoint);
  for (let sent = 0; sent < 6; sent++) {
    await expect(post(endpoint, { poison: true })).rejects.not.toBeInstanceOf(FatalError);
  }
  broken = true;
  await Promise.allSettled([post(endpoint), post(endpoint)]);
  await expect(post(endpoint)).rejects.toBeInstanceOf(FatalError);
});

test("a caller can abort a request that hangs", async () => {
  const { baseUrl } = await modelServer(() => BREAKAGES.hang);
  const signal = AbortSignal.timeout(100);
  await expect(post(new Endpoint({ baseUrl }), {}, signal)).rejects.toThrow(/timeout/);
});

test("the key comes from the environment, and a server cannot echo it into an error", async () => {
  vi.stubEnv("MY_KEY", "sk-0123456789abcdef\n");
  const { baseUrl, requests } = await modelServer(({ headers }) => ({
    status: 401,
    body: { error: { message: `Bad key: ${headers.authorization}` } },
  }));
  const endpoint = new Endpoint({ baseUrl: `${baseUrl}?api-version=1`, apiKeyEnv: "MY_KEY" });
  await expect(post(endpoint)).rejects.toThrow("Bad key: Bearer [key]");
  expect(requests[0]?.headers.authorization).toBe("Bearer sk-0123456789abcdef");
  expect(requests[0]?.path).toBe("/v1/x?api-version=1");
});

test.for(["localhost:8000", "http://me:pw@localhost/v1", "http://localhost/v1?api_key=1"])(
  "%s is no base URL",
  (baseUrl) => expect(endpointSettingsSchema.safeParse({ baseUrl }).success).toBe(false),
);
