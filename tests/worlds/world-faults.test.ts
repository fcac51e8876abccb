import { spawn } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { CLI } from "../support/run-cli.ts";
import { careful, hasty, REFUND, run, SHOP, serve, shop } from "../support/shop-world.ts";

describe("a bad world", () => {
  it.each([
    [{ python: { object: "nowhere:Shop" } }, /exited with 1: .*No module named 'nowhere'/s],
    [{ python: undefined, mcp: { command: "no-such-program" } }, /exited with 127: .*not found/],
    [
      { python: undefined, mcp: { command: "sleep", args: [99] }, timeoutSeconds: 0.2 },
      /timed out/,
    ],
    [{ python: undefined }, "give a server, under mcp, openapi, python"],
    [{ hidden: ["refnud"] }, "hidden: the server has no tool refnud. It has: add_order,"],
    [{ reads: [] }, "list_orders may write. If it does not, list it under reads"],
    [{ files: { "../out": "" } }, "lies outside the scratch folder"],
    [{ cases: [REFUND, REFUND] }, "two cases have the id refund"],
    [{ cases: [{ ...REFUND, id: undefined }] }, "cases.0.id: missing"],
    [{ cases: [{ ...REFUND, expect: ["state.order == 1"] }] }, "the state has no order"],
    [{ cases: [{ ...REFUND, setup: [{ tool: "refund" }] }] }, "setup: refund {} was refused"],
  ])("is refused: %j", async (changes, message) => {
    await expect(run(shop(changes), hasty)).rejects.toThrow(message);
  });

  it.each([
    ["os._exit(7)", "The server of shop exited with 7"],
    ["raise ConnectionError('the bank is down')", "the bank is down"],
  ])("makes an error, and no refusal, of a tool that does %s", async (body, message) => {
    const { rows } = await run(shop({}, `def refund(self, order_id, amount): ${body}`), hasty);
    expect(rows).toMatchObject([{ outcome: "error", error: expect.stringContaining(message) }]);
  });

  it.each([
    [(text) => text.replace("name: ", "name:\u00a0"), "Line 1 has a no-break space"],
    [(text) => text.replace("query: ", "query:\u00a0"), "has a no-break space"],
    [(text) => `\`\`\`yaml\n${text}\`\`\`\n`, "Line 1 is a Markdown fence"],
  ])("is refused as copied from a web page: %#", async (pasted, message) => {
    const options = shop();
    writeFileSync(options.world, pasted(readFileSync(options.world, "utf8")));
    await expect(run(options, hasty)).rejects.toThrow(message);
  });

  /** A world on an MCP server with one tool. A call of it gets a 404, or no answer at all. */
  async function pingWorld(tool, { hangs = false } = {}) {
    const url = await serve(({ method }, body) => {
      const results = {
        initialize: { ...body.params, serverInfo: { name: "x", version: "1" } },
        "tools/list": { tools: [{ name: "ping", inputSchema: { type: "object" }, ...tool }] },
      };
      if (method !== "POST") return [405];
      if (body.method === "tools/call") return hangs ? new Promise(() => {}) : [404];
      const reply = { jsonrpc: "2.0", id: body.id, result: results[body.method] };
      return body.id === undefined ? [202] : [200, reply, { "mcp-session-id": "1" }];
    });
    const cases = [{ id: "a", query: "b", expect: ["true"] }];
    const bare = { python: undefined, reset: [], reads: [], hidden: [], state: {} };
    return shop({ ...bare, mcp: { url }, cases, timeoutSeconds: hangs ? 3 : 60 });
  }
  const pinger = { run: async (desk) => void (await desk.call("ping")) };

  it("makes an error of a forgotten session", async () => {
    const { rows } = await run(await pingWorld({}), pinger);
    expect(rows[0].error).toContain("it has forgotten its session");
  });

  it("makes an error of a call that hangs", async () => {
    const { rows } = await run(await pingWorld({}, { hangs: true }), pinger);
    expect(rows).toMatchObject([{ outcome: "error", error: expect.stringContaining("timed out") }]);
  });

  const taking = (to) => ({ inputSchema: { type: "object", properties: { to } } });
  it.each([
    [
      taking({ $ref: "#/$defs/Place" }),
      /schema of ping cannot .* properties.to refers to #\/\$defs\/Place/,
    ],
    [
      taking({ items: { type: "str" } }),
      /schema of ping cannot .* properties.to.items has the type "str"/,
    ],
    [
      { inputSchema: { type: "string" } },
      /schema of ping cannot .* its arguments are not an object/,
    ],
  ])("names a schema that cannot be used: %j", async (tool, message) => {
    await expect(run(await pingWorld(tool), pinger)).rejects.toThrow(message);
  });

  it("says where it is not repeatable", async () => {
    const methods = `def add_order(self, item, price):
    super().add_order("x " * (os.getpid() % 997), price)`;
    await expect(run(shop({ cases: [SHOP.cases[1]] }, methods), careful)).rejects.toThrow(
      /not repeatable: after the set-up, .* at state\.orders/,
    );
  });

  it("leaves no server behind when Detour is killed", async () => {
    const { world, out, folder } = shop(
      {},
      "def refund(self, order_id, amount):\n    open('pid', 'w').write(str(os.getpid()))\n    time.sleep(99)",
    );
    const [agent, pid] = [join(folder, "agent.mjs"), join(folder, "pid")];
    writeFileSync(
      agent,
      'export default { run: (d) => d.call("refund", { order_id: 1, amount: 1 }) }',
    );
    const detour = spawn("node", [
      CLI,
      "eval",
      "--world",
      world,
      "--agent",
      agent,
      "--runs",
      "1",
      "--out",
      out,
    ]);
    await expect
      .poll(() => existsSync(pid) && readFileSync(pid, "utf8"), { timeout: 120_000 })
      .toBeTruthy();
    detour.kill("SIGKILL");
    const stat = `/proc/${readFileSync(pid, "utf8")}/stat`;
    await expect
      .poll(() => !existsSync(stat) || / Z /.test(readFileSync(stat, "utf8")), { timeout: 60_000 })
      .toBe(true);
  });
});
