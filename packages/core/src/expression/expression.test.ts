import { Evaluator } from "@detour/core";
import { evaluate } from "@marcbachmann/cel-js";
import fc from "fast-check";
import { describe, expect, it } from "vitest";

const variables = { a: 3, b: -1.5, xs: [1, 2, 5], m: { p: 1, q: 4 }, s: "north gate" };
const run = (source: string) => new Evaluator(variables).value(source);

const { truth } = fc.letrec<{ number: string; truth: string; list: string }>((tie) => {
  const either = (leaves: string[], ...branches: fc.Arbitrary<string>[]) =>
    fc.oneof({ maxDepth: 3 }, fc.constantFrom(...leaves), ...branches);
  const join = (...parts: (string | fc.Arbitrary<string>)[]) =>
    fc
      .tuple(...parts.map((part) => (typeof part === "string" ? fc.constant(part) : part)))
      .map((all) => `(${all.join("")})`);
  const [number, list] = [tie("number"), tie("list")];
  return {
    number: either(
      ["a", "b", "2.0", "m.q", "m['p']", "xs[1]"],
      join(number, fc.constantFrom("+", "-", "*"), number),
      join(tie("truth"), "?", number, ":", number),
    ),
    list: either(
      ["xs", "[a, b]"],
      join(list, ".filter(x, x > ", number, ")"),
      join(list, ".map(y, y * ", number, ")"),
    ),
    truth: either(
      ["true", "has(m.p)", "has(m.z)", "('q' in m)", "s.contains('gate')", "s.startsWith('gate')"],
      join(number, fc.constantFrom("<", "<=", "==", "!=", ">", ">="), number),
      join(tie("truth"), fc.constantFrom("&&", "||"), tie("truth")),
      join("!", tie("truth")),
      join(list, fc.constantFrom(".all", ".exists", ".exists_one"), "(z, z >= ", number, ")"),
    ),
  };
});

describe("expressions", () => {
  it("agree with the CEL library's own evaluator", () => {
    const property = fc.property(truth, (source) => {
      expect(run(source), source).toBe(evaluate(source, variables));
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });

  it("have one kind of number, and sums", () => {
    expect(run("[a + 1, 7 / 2, int(7 / 2), sum(values(m)), min(xs), max(xs), size(m)]")).toEqual([
      4, 3.5, 3, 5, 1, 5, 2,
    ]);
  });

  it("keep the variables of nested macros apart", () => {
    expect(run("xs.map(x, xs.filter(x, x > 1).size() + x)")).toEqual([3, 4, 7]);
  });

  it.each([
    ["m.constructor", /finds no "constructor"/],
    ["a + s", /needs a number where it has string/],
    ["a / 0", /divides by zero/],
    ["s.matches('(a+)+$')", /calls matches, which is unknown/],
    ["a +", /not valid CEL/],
  ])("refuse %s, and say why", (source, reason) => {
    expect(() => run(source)).toThrow(reason);
  });

  it.each([
    ["nested loops", `${"xs.all(x, ".repeat(25)}true${")".repeat(25)}`],
    ["a doubling text", `[s]${".map(t, t + t)".repeat(60)}`],
    ["a doubling list", `[xs]${".map(t, t + t)".repeat(60)}`],
    ["a value that is small only because it is shared", `[xs]${".map(t, [t, t])".repeat(50)}`],
  ])("stop at the cost limit for %s", (_, source) => {
    expect(() => run(source)).toThrow(/costs more than the limit/);
  });
});
