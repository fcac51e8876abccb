import { afterAll, expect, test } from "vitest";
import { Sandbox, SandboxFault } from "./sandbox.ts";

const sandbox = new Sandbox();
afterAll(() => sandbox.close());

const time = { start: "2027-03-27T23:00:00Z", zone: "Europe/Paris" };

async function call(body: string, { top = "", seed = 1, box = sandbox } = {}) {
  const code = `${top}const tools = { t(args, { clock }) {\n${body}\n} };`;
  const request = JSON.stringify({ tool: "t", args: {}, state: {}, now: 0, seed });
  return JSON.parse(await box.run({ code, request, time }));
}

test.each([
  ["a throw", "null.field", "throws", /TypeError.*line 2/],
  ["a syntax error", "return (", "throws", /SyntaxError/],
  ["an endless loop that catches", "for (;;) try { for (;;); } catch {}", "time", /steps/],
  [
    "many small allocations, caught",
    "let a; try { for (;;) a = [a, {}, {}, {}, {}, [1], [2], [3]]; } catch { a = 0; } return 1",
    "memory",
    /64 MB/,
  ],
  ["deep recursion", "const f = () => f() + 1; f()", "memory", /recurses/],
  ["recursion in a built-in", "JSON.parse('['.repeat(1e6))", "memory", /recurses/],
  ["a flood of output", "return 'x'.repeat(1e6)", "output", /500000 characters/],
  ["an import", "import('node:fs')", "host", /import\(\)/],
])("%s fails that call, and not the next", async (_, body, kind, detail) => {
  const [failed, next] = await Promise.allSettled([call(body), call("return 6 * 7")]);
  expect(failed).toMatchObject({ reason: { kind, detail: expect.stringMatching(detail) } });
  expect(next).toMatchObject({ value: { value: 42 } });
});

test("a built-in call that never ends is stopped from outside", async () => {
  const box = new Sandbox(0.3);
  const endless = call("return Array.prototype.indexOf.call({ length: 2 ** 53 - 1 }, 1)", { box });
  await expect(endless).rejects.toEqual(new SandboxFault("time", "it was stopped after 0.3 s"));
});

test("code has no process, modules, network or wall clock, by name or through Function", async () => {
  const bodies = ["process.env", "require('fs')", "fetch", "Date.now()", "performance.now()"];
  for (const body of [...bodies, "clock.format.constructor('return process')()"]) {
    expect(await call(`return ${body}`)).toMatchObject({ fault: "host" });
  }
});

test("what earlier calls left in memory does not fail a later one", async () => {
  const littering =
    "const ring = { text: '雨'.repeat(6e6) }; ring.self = ring; return ring.text[0]";
  for (let count = 0; count < 7; count++) expect((await call(littering)).value).toBe("雨");
});

test("nothing is kept from one call to the next", async () => {
  const count = () => call("return ++calls", { top: "let calls = 0;" });
  expect([await count(), await count()]).toMatchObject([{ value: 1 }, { value: 1 }]);
  const places = `[globalThis, Math, Object.prototype, clock, clock.format, Math.random,
    Object.getPrototypeOf([].values()), Object.getPrototypeOf(function* () {}).prototype]`;
  expect(await call(`return ${places}.some(Object.isExtensible)`)).toMatchObject({ value: false });
  const top = "}, ((kept) => function () {";
  await expect(
    call("} }; return tools; })({}) || function () { const tools = { t() {", { top }),
  ).rejects.toThrow(/braces do not match/);
});

test("random numbers follow the seed, and the clock follows the task's zone", async () => {
  const draw = async (seed: number) => (await call("return Math.random()", { seed })).value;
  expect(await draw(1)).toBe(await draw(1));
  expect(await draw(1)).not.toBe(await draw(2));
  // Paris puts its clocks forward at 02:00 that night.
  const times = "[clock.format(119), clock.format(120), clock.parse('2027-03-28 03:00')]";
  expect((await call(`return ${times}`)).value).toEqual([
    "2027-03-28 01:59",
    "2027-03-28 03:00",
    120,
  ]);
});
