import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { compareRuns, comparisonBreach, evaluate, fuzz, init } from "@detour/workflows";
import { describe, expect, it } from "vitest";
import { parse, stringify } from "yaml";
import { completion, modelServer } from "../support/model-server.ts";
import { CLI, freshFolder } from "../support/run-cli.ts";

import {
  careful,
  EXAMPLES,
  hasty,
  look,
  REFUND,
  run,
  SHOP,
  serve,
  shop,
} from "../support/shop-world.ts";

const outcomes = ({ rows }) => Object.fromEntries(rows.map((row) => [row.taskId, row.outcome]));

describe("cases", () => {
  it("has a rival's refund beside the agent's own seen, and a lost reply paid twice", async () => {
    const outage = { ...REFUND, id: "outage", fault: { kind: "outage", tool: "refund", calls: 2 } };
    const world = { ...shop({ cases: [...SHOP.cases, outage] }), out: undefined };
    expect(outcomes(await run(world, hasty))).toEqual({
      refund: "pass",
      "refunded-twice": "fail",
      "reply-lost": "fail",
      outage: "pass",
    });
    const seen = [];
    const onEpisode = ({ taskId, events }) =>
      seen.push(...events.filter(({ type }) => type === "seen").map(({ turn }) => [taskId, turn]));
    expect(await run(world, careful, { onEpisode })).toMatchObject({ passAt1: 1, coverage: 1 });
    expect(seen.filter(([id]) => id === "refunded-twice")).toEqual([["refunded-twice", 3]]);
  });

  it("checks calls and last words, asks a judge, and says what a check could not find", async () => {
    const expected = [
      "answer == 'Refunded.'",
      "calls.all(c, c.tool != 'refund')",
      "state.orders.x == 1",
    ];
    const world = shop({ cases: [{ ...REFUND, expect: expected, rubric: "It is polite." }] });
    await expect(run(world, hasty)).rejects.toThrow("Task refund has a rubric. Pass --judge.");
    const { baseUrl } = await modelServer(({ body }) =>
      completion({ content: `{"meets": ${JSON.stringify(body).includes("It is polite.")}}` }),
    );
    const checks = [];
    const onEpisode = (episode) => checks.push(...episode.checks);
    await run(world, hasty, { judge: { model: "judge", baseUrl }, probe: false, onEpisode });
    expect(checks.map(({ holds }) => holds)).toEqual([true, false, false, true]);
    expect(checks[2].name).toBe('state.orders.x == 1 (it finds no "x")');
  });

  it("passes what one set-up call made to the next", async () => {
    const setup = [
      { ...REFUND.setup[0], as: "lamp" },
      { tool: "refund", args: { order_id: `\${lamp.id}`, amount: 30 } },
    ];
    expect(await run(shop({ cases: [{ ...REFUND, setup }] }), "idle")).toMatchObject({
      passAt1: 1,
    });
  });

  it("runs episodes side by side", async () => {
    const waiting = [];
    const agent = {
      async run(desk) {
        await new Promise((go) => waiting.push(go) === 4 && waiting.map((one) => one()));
        return hasty.run(desk);
      },
    };
    expect(await run(shop(), agent, { runs: 4 })).toMatchObject({ passAt1: 1, coverage: 1 });
  });
});

describe("fuzz", () => {
  it("binds a rival to ids that each instance makes anew", async () => {
    const world = shop({ rivals: ["refund", "void_refund"] });
    await run(world, hasty);
    const out = join(world.folder, "fuzz");
    await expect(fuzz(world.out, { out })).rejects.toThrow("add yours with --world");
    const { findings } = await fuzz(world.out, { world: world.world, out });
    expect(findings.map(({ kind, changes }) => [kind, changes])).toContainEqual([
      "late",
      ["refund", "void_refund"],
    ]);
    const ids = findings.flatMap(({ task }) => task ?? []);
    const derived = { suite: join(out, "tasks.jsonl"), only: { ids }, out: undefined };
    expect(await run(world, hasty, derived)).toMatchObject({ passAt1: 0, coverage: 1 });
    expect(await run(world, careful, derived)).toMatchObject({ passAt1: 1, coverage: 1 });
  });

  it("lets only one who saw the change give up, where no way is known", async () => {
    const world = shop(
      { rivals: ["lose"], hidden: ["add_order", "lose"] },
      "def lose(self, order_id: str): self.orders[order_id].update(price=None)",
    );
    await run(world, hasty);
    const out = join(world.folder, "fuzz");
    const { findings } = await fuzz(world.out, { world: world.world, out });
    // Guessed moves prove nothing, so it is not called fatal.
    const late = findings.find(({ kind }) => kind === "late");
    expect(late).toMatchObject({ changes: ["lose"], future: "biting" });
    const quitter = (looks) => ({
      async run(desk) {
        await hasty.run(desk);
        if (looks) await look(desk);
        await desk.call("report_infeasible", { reason: "The order is lost." });
      },
    });
    const derived = { suite: join(out, "tasks.jsonl"), only: { ids: [late.task] }, out: undefined };
    expect(await run(world, quitter(true), derived)).toMatchObject({ passAt1: 1 });
    expect(await run(world, quitter(false), derived)).toMatchObject({ passAt1: 0 });
  });

  it("writes to a server that it did not start only if that is a test system", async () => {
    let lamp = "off";
    const url = await serve(({ method, url }) => {
      if (method === "POST") lamp = url.slice(1);
      return [200, { lamp }];
    });
    const folder = freshFolder();
    const paths = {
      "/": { get: { operationId: "look" } },
      "/on": { post: {} },
      "/off": { post: {} },
      "/new": { post: {} },
    };
    writeFileSync(join(folder, "api.json"), JSON.stringify({ openapi: "3.1.0", paths }));
    const [world, out] = [join(folder, "world.yaml"), join(folder, "run")];
    const write = (more) =>
      writeFileSync(
        world,
        stringify({
          name: "lamp",
          openapi: { spec: "api.json", url },
          state: { room: { tool: "look" } },
          cases: [{ id: "on", query: "Light.", expect: ["state.room.lamp == 'on'"] }],
          ...more,
        }),
      );
    const agent = { run: async (desk) => void (await desk.call("post_on")) };
    const reset = [{ tool: "post_new" }];
    write({});
    await expect(evaluate({ world, agent })).rejects.toThrow("it needs reset calls");
    write({ reset });
    expect(await evaluate({ world, agent, out })).toMatchObject({ passAt1: 1, coverage: 1 });
    await expect(fuzz(out, { world, out: `${out}-fuzz` })).rejects.toThrow("testSystem: true");
    write({ reset, testSystem: true });
    const { findings } = await fuzz(out, { world, out: `${out}-fuzz` });
    expect(findings).toMatchObject([{ kind: "late", changes: ["post_off"], episodes: 3 }]);
  });
});

describe("an agent with its own loop", () => {
  const LOOP = `async function work(url) {
    const call = async (name, args) => {
      const headers = { "content-type": "application/json", accept: "application/json, text/event-stream" };
      const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params: { name, arguments: args } });
      return JSON.parse((await (await fetch(url, { method: "POST", headers, body })).json()).result.content[0].text);
    };
    await call("refund", { order_id: Object.keys(await call("list_orders", {}))[0], amount: 30 });
  }`;
  const echoing = () =>
    shop({ cases: [{ ...REFUND, expect: [...REFUND.expect, `answer == '${REFUND.query}'`] }] });

  it("may be a command, whose failure is its own", async () => {
    const world = { ...echoing(), out: undefined };
    const file = join(world.folder, "agent.mjs");
    writeFileSync(
      file,
      `${LOOP}; await work(process.env.DETOUR_MCP_URL); console.log(process.env.DETOUR_QUERY);`,
    );
    expect(await run(world, { command: `node ${file}` })).toMatchObject({ passAt1: 1 });
    const { rows } = await run(world, { command: "echo no key >&2; exit 4" });
    expect(rows).toMatchObject([{ outcome: "fail", stopReason: "crashed" }]);
    const slow = await run(world, { command: "sleep 99" }, { limits: { seconds: 0.5 } });
    expect(slow.rows).toMatchObject([{ outcome: "fail", stopReason: "time_limit" }]);
  });

  it("may be a service", async () => {
    const work = new Function(`return ${LOOP}`)();
    const loopUrl = await serve(async (_, { mcpUrl, query }) => [
      200,
      { answer: (await work(mcpUrl)) ?? query },
    ]);
    expect(await run(echoing(), { loopUrl })).toMatchObject({ passAt1: 1 });
  });
});

it("gates a small suite by its broken tasks, when a case has been added", async () => {
  const [base, head] = [shop(), shop({ cases: [REFUND, { ...REFUND, id: "new" }] })];
  await run(base, hasty, { runs: 3 });
  await run(head, "idle", { runs: 3 });
  await expect(compareRuns(base.out, head.out)).rejects.toThrow("or pass --common");
  const comparison = await compareRuns(base.out, head.out, { common: true });
  expect(comparison).toMatchObject({ tasks: 1, unpaired: 1, broken: { ids: ["refund"] } });
  expect(comparisonBreach(comparison, { maxBroken: 0 })).toMatchObject({ gate: "score" });
  expect(comparisonBreach(comparison, { maxBroken: 1 })).toBeUndefined();
});

it("starts an MCP server over HTTP on a port of its own", async () => {
  const start = ["node", CLI, "serve", "--port", `\${port}`];
  const mcp = { url: `http://127.0.0.1:\${port}/mcp`, start };
  const cases = [{ id: "a", query: "b", expect: ["calls[0].ok"] }];
  const world = shop({ python: undefined, mcp, reads: [], hidden: [], state: {}, cases });
  const agent = { run: async (desk) => void (await desk.call("web_search", { query: "Paris" })) };
  expect(await run(world, agent)).toMatchObject({ passAt1: 1, coverage: 1 });
});

it("drafts a world for an API, with a case that runs", async () => {
  const url = await serve(() => [200, []]);
  const folder = freshFolder();
  await init(folder, { openapi: join(EXAMPLES, "desk-api.yaml"), url });
  const world = join(folder, "world.yaml");
  expect(Object.keys(parse(readFileSync(world, "utf8")).state)).toEqual(["people", "tickets"]);
  const agent = { run: async (desk) => void (await desk.call("list_people")) };
  expect(await evaluate({ world, agent, runs: 1 })).toMatchObject({ passAt1: 1 });
});
