import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { afterEach, expect, test, vi } from "vitest";
import { packagePath } from "../files/package-path.ts";
import {
  commandWithoutSecrets,
  dataWithoutSecrets,
  dataWithSecrets,
  withoutSecrets,
} from "./without-secrets.ts";

afterEach(() => vi.unstubAllEnvs());

test.each([
  ["MY_API_KEY", "made-up-1234"],
  ["PGPASSWORD", "correcthorsebattery"],
  ["githubToken", 'qu"ote\\d-and-9'],
  ["SECRET_KEY_BASE", "a&b<c>/d+e=f0"],
])("the value of %s goes at any depth of JSON, and can be put back", (name, value) => {
  vi.stubEnv(name, value);
  const result = { text: JSON.stringify({ value }), link: `/x?k=${encodeURIComponent(value)}` };
  const row = { args: { value }, content: JSON.stringify(result) };
  const found = new Map<string, string>();
  const clean = dataWithoutSecrets(row, found);
  const mark = `[secret:${name}]`;
  expect(JSON.parse(clean.content)).toEqual({ text: `{"value":"${mark}"}`, link: `/x?k=${mark}` });
  expect(dataWithSecrets(clean.args, found)).toEqual({ value });
  expect(dataWithoutSecrets(clean)).toBe(clean);
});

test("a password in an address goes, and so does a header's value", () => {
  vi.stubEnv("DATABASE_URL", "postgres://app:p%40ss-word-77@db/x");
  vi.stubEnv("OPENAI_CUSTOM_HEADERS", "X-Team: blue\nX-Api-Key: made-up-5678");
  expect(withoutSecrets("p@ss-word-77 made-up-5678 blue redis://:pw@host:1/2")).toBe(
    "[secret:DATABASE_URL-2] [secret:X-Api-Key] blue redis://:[secret]@host:1/2",
  );
});

test.each([
  `sk-proj-${"aB3".repeat(12)}`,
  `ghp_${"aB3".repeat(12)}`,
  `AKIA${"B3".repeat(8)}`,
  `xoxb-${"123-".repeat(6)}abc`,
  `eyJ${"aB3".repeat(5)}.eyJ${"aB3".repeat(5)}.${"aB3".repeat(5)}`,
  `-----BEGIN RSA PRIVATE KEY-----\n${"aB3+".repeat(16)}\n-----END RSA PRIVATE KEY-----`,
])("a key that no variable holds goes by its shape: %#", (key) => {
  const found = new Map<string, string>();
  const clean = dataWithoutSecrets(
    { key, said: JSON.stringify(`It is:\n${key}, I think.`) },
    found,
  );
  expect(clean.key).toMatch(/^\[secret:\w{8}\]$/);
  expect(JSON.parse(clean.said)).toBe(`It is:\n${clean.key}, I think.`);
  expect(dataWithSecrets(clean.key, found)).toBe(key);
});

test("what is no secret stays as it is", () => {
  vi.stubEnv("POSTGRES_PASSWORD", "postgres");
  vi.stubEnv("MAX_TOKEN", "100000000000");
  vi.stubEnv("TOKENIZER", "qwen3-4b-base");
  vi.stubEnv("API_KEY_FILE", "/run/keys/key-2024");
  const texts = [
    "postgres 100000000000 qwen3-4b-base /run/keys/key-2024",
    "task-0123456789abcdef0123456789 sk-learn-is-a-library-of-2007 https://a.test:80/@me ann@a.test",
    randomBytes(3_000).toString("base64"),
    readFileSync(packagePath("datasets", "arena-2.jsonl"), "utf8"),
  ];
  for (const text of texts) expect(withoutSecrets(text) === text).toBe(true);
});

test.each([
  ["run --password pw --max-tokens 64", "run --password [secret:password] --max-tokens 64"],
  ["API_KEY='a b' run --auth --key=x", "API_KEY='[secret:API_KEY]' run --auth --key=[secret:key]"],
  ['curl -H "Authorization: Bearer x"', 'curl -H "Authorization: Bearer [secret:Authorization]"'],
  ["http://a.test/?token=x&n=1", "http://a.test/?token=[secret:token]&n=1"],
  ["run --key $KEY --key-file k.txt", "run --key $KEY --key-file k.txt"],
])("a command loses what it calls a secret: %s", (command, shown) => {
  expect(commandWithoutSecrets(command)).toBe(shown);
  expect(commandWithoutSecrets(shown)).toBe(shown);
});
