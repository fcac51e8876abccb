import { dirname, join } from "node:path";
import { init } from "@detour/workflows";
import { describe, expect, it } from "vitest";
import { firstDifference } from "../../packages/environments/src/replay/first-difference.ts";
import { tryWorld, worldWith } from "../support/try-world.ts";

const inJavascript = (source, more = {}) =>
  worldWith({ javascript: { module: "tools.mjs", ...more } }, { "tools.mjs": source });
const error = (text) => ({ error: expect.stringContaining(text) });

describe("a JavaScript module", () => {
  it("gives its functions, with types from their JSDoc", async () => {
    const world = inJavascript(`const seats = [];
      /**
       * Book a seat.
       * @param {string} name Who sits there
       * @param {"aisle" | "window"} [side]
       */
      export async function book(name, side, count = 1) {
        console.log("noise");
        if (seats.includes(name)) throw new Error("Booked already.");
        return { side, count, total: seats.push(name) };
      }
      export const find = ({ from, limit = 5 }) => new Set([from, limit, 2n ** 63n]);
      export const spread = (...all) => all;
      export function down() { throw new Error("fetch failed", { cause: Object.assign(new Error(), { code: "ECONNREFUSED" }) }); }
      export const _own = () => {};
      export const db = { drop() {}, schema: {} };
      export class Seat {}`);
    const ann = ["book", { name: "Ann", side: "aisle" }];
    const seen = await tryWorld(world, [ann, ann, ["find", { from: "A" }], ["down"]]);
    expect(Object.keys(seen.tools)).toEqual(["book", "down", "find"]);
    expect(seen.tools.book).toMatchObject({
      description: "Book a seat.",
      parameters: {
        properties: {
          name: { type: "string", description: "Who sits there" },
          side: { enum: ["aisle", "window"] },
          count: { type: "number" },
        },
        required: ["name"],
      },
    });
    expect(seen).toMatchObject({
      results: [
        { side: "aisle", count: 1, total: 1 },
        error("Booked already."),
        ["A", 5, "9223372036854775808"],
      ],
      warnings: [expect.stringContaining("Cannot offer spread")],
      outage: expect.stringContaining("fetch failed"),
    });
  });

  it("gives the methods of an object", async () => {
    const source =
      "export const till = new (class { #sum = 0; add(n) { return (this.#sum += n); } })(); export const other = () => {}";
    const { tools, results } = await tryWorld(inJavascript(source, { export: "till" }), [
      ["add", { n: 2 }],
      ["add", { n: 3 }],
    ]);
    expect([Object.keys(tools), results]).toEqual([["add"], [2, 5]]);
    await expect(tryWorld(inJavascript(source, { export: "til" }))).rejects.toThrow(
      "has no export til. It has: other, till",
    );
  });

  it("gives tools of the AI SDK, as that would run them", async () => {
    const world = inJavascript(`import { jsonSchema, tool } from "ai";
      import { z } from "zod";
      import { z as z3 } from "zod/v3";
      export const helper = () => {};
      export const tools = {
        add: tool({ description: "Add.", inputSchema: z.object({ a: z.number(), b: z.number().default(2) }), execute: ({ a, b }) => a + b }),
        older: tool({ inputSchema: z3.object({ a: z3.string() }), execute: async ({ a }) => a }),
        steps: tool({ inputSchema: jsonSchema({ type: "object", required: ["n"] }), async *execute({ n }) { yield 0; yield n; } }),
        onClient: tool({ inputSchema: z.object({}) }),
      };`);
    const seen = await tryWorld(world, [
      ["add", { a: 1 }],
      ["add", { a: "x" }],
      ["older", { a: "x" }],
      ["steps", { n: 7 }],
    ]);
    expect(
      Object.values(seen.tools).map(({ name, parameters }) => [name, ...parameters.required]),
    ).toEqual([
      ["add", "a"],
      ["older", "a"],
      ["steps", "n"],
    ]);
    expect(seen).toMatchObject({
      results: [3, error("Bad arguments. a: "), "x", 7],
      warnings: [expect.stringContaining("Cannot offer onClient: it has no execute")],
    });
  });
});

describe("a Python module", () => {
  it("gives its own functions, through init too", async () => {
    const source = `from os.path import join
from typing import Annotated
def get_next(id: Annotated[int, "An order's"], note: "Unknown" = None) -> int:
    """The next id."""
    return id + 1
def _own(): pass
`;
    const folder = dirname(worldWith({}, { "lib/orders.py": source }));
    await init(join(folder, "new"), { python: join(folder, "lib/orders.py") });
    const { tools, results } = await tryWorld(join(folder, "new/world.yaml"), [
      ["get_next", { id: "9007199254740993" }],
    ]);
    expect(Object.values(tools)).toMatchObject([
      {
        description: "The next id.",
        parameters: { properties: { id: { type: "integer", description: "An order's" } } },
      },
    ]);
    expect(results).toEqual(["9007199254740994"]);
  });

  const command = process.env.DETOUR_PYTHON;
  it.skipIf(!command)("gets pydantic's models as models", async () => {
    const source = `from pydantic import BaseModel
class Line(BaseModel):
    count: int
class Order(BaseModel):
    lines: list[Line]
def total(order: Order) -> int:
    return sum(line.count for line in order.lines)
`;
    const world = worldWith({ python: { object: "shop", command } }, { "shop.py": source });
    const { tools, results } = await tryWorld(world, [
      ["total", { order: { lines: [{ count: 2 }] } }],
      ["total", { order: {} }],
    ]);
    expect(tools.total.parameters.$defs.Line.required).toEqual(["count"]);
    expect(results).toEqual([2, error("lines")]);
  });
});

describe("a replay", () => {
  it("is not broken by an instance's own port, which a variable before start may give", async () => {
    const server = `import { createServer } from "node:http";
      let count = 0;
      createServer(({ method, url, headers }, response) => {
        const self = "http://" + headers.host;
        if (method === "POST") count++;
        response.end(JSON.stringify({ count, self, isOwn: decodeURIComponent(url).endsWith(self) }));
      }).listen(process.env.PORT, "127.0.0.1");`;
    const paths = { "/": { get: { parameters: [{ name: "link", in: "query" }] }, post: {} } };
    const openapi = {
      spec: "api.json",
      url: `http://127.0.0.1:\${port}`,
      start: `PORT=\${port} node api.mjs`,
    };
    const changes = [{ after: "get", calls: [{ tool: "post" }] }];
    const cases = [{ id: "a", query: "Go.", changes, expect: ["state.all.count == 2"] }];
    const world = worldWith(
      { openapi, state: { all: { tool: "get" } }, cases },
      { "api.json": { openapi: "3.1.0", paths }, "api.mjs": server },
    );
    const self = "http://127.0.0.1:19999";
    expect(await tryWorld(world, [["get", { link: self }], ["post"]])).toMatchObject({
      results: [{ self, isOwn: true }, { count: 2 }],
      outcome: "pass",
    });
  });

  it.each([
    [{ n: 1, id: "a1b2c3d4" }, { n: 2, id: "e5f6a7b8" }, "n"],
    [{ a1b2c3d4: { n: 1 } }, { e5f6a7b8: { n: 2 } }, "a1b2c3d4.n"],
    [{ list: [1, 2] }, { list: [1] }, "list.1"],
    [{ list: [{ n: 1 }] }, { list: [{ n: 1, more: 2 }] }, "list.0.more"],
  ])("that fails names the field, and not an id beside it: %j", (ours, theirs, path) => {
    expect(firstDifference(ours, theirs).path.join(".")).toBe(path);
  });
});
