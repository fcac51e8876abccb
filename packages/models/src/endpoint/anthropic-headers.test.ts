import { afterEach, expect, test, vi } from "vitest";
import { anthropicHeaders } from "./anthropic-headers.ts";

const headersFor = (url: string) => Object.fromEntries(anthropicHeaders(new URL(url), "k"));
afterEach(() => vi.unstubAllEnvs());

test("Anthropic gets the key as a bearer, and a server that copies it also as x-api-key", () => {
  vi.stubEnv("ANTHROPIC_CUSTOM_HEADERS", "");
  const own = headersFor("https://api.anthropic.com/v1");
  expect(own).toEqual({
    accept: "application/json",
    "anthropic-version": "2026-10-21",
    authorization: "Bearer k",
    "content-type": "application/json",
    "user-agent": expect.stringMatching(/^detour\/\d/),
  });
  expect(headersFor("http://localhost:8000/v1")).toEqual({ ...own, "x-api-key": "k" });
});

test("the environment's headers override at the server that it names, and at no other", () => {
  vi.stubEnv("ANTHROPIC_BASE_URL", "http://localhost:8000");
  vi.stubEnv("ANTHROPIC_CUSTOM_HEADERS", "Anthropic-Version: 2023-06-01\n\n X-Route : a:b ");
  expect(headersFor("http://localhost:8000/v1")).toMatchObject({
    "anthropic-version": "2023-06-01",
    "x-route": "a:b",
  });
  const other = headersFor("http://localhost:9000/v1");
  expect([other["anthropic-version"], other["x-route"]]).toEqual(["2026-10-21", undefined]);
});
