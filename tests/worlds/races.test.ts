// Each kind of finding, with its blame and its remedy, on a stock that is kept in a Python object.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { evaluate, fuzz, fuzzBreach, importRun } from "@detour/workflows";
import { describe, expect, it } from "vitest";
import { freshFolder } from "../support/run-cli.ts";

const STORE = `
class Store:
    def __init__(self):
        self.item = {"id": 1, "stock": 4, "version": 1}
        self.mails, self.notes = [], "buy milk\\n"
    def get_notes(self) -> str: return self.notes
    def set_notes(self, text: str) -> None: self.notes = text
    def get_item(self) -> dict: return self.item
    def get_hours(self) -> str: return "9 to 5"
    def list_mails(self) -> list: return self.mails
    def set_stock(self, stock: int, expected_version: int = 0) -> str:
        if expected_version not in (0, self.item["version"]): raise ValueError("It has changed.")
        self.item.update(stock=stock, version=self.item["version"] + 1)
        return "ok"
    def force_stock(self, stock: int) -> str: return self.set_stock(stock)
    def sell(self) -> str: return self.set_stock(self.item["stock"] - 1)
    def send_mail(self, to: str) -> str:
        self.mails.append(to)
        return "sent"
    def broken(self) -> None: raise ConnectionError("It is down.")
`;

function store(more = {}, expect = []) {
  const folder = freshFolder();
  writeFileSync(join(folder, "store.py"), STORE);
  const written = {
    name: "store",
    python: { object: "store:Store" },
    reads: ["get_item", "get_hours", "list_mails", "get_notes"],
    hidden: ["sell", "broken"],
    rivals: ["sell"],
    state: { item: { tool: "get_item" }, mails: { tool: "list_mails" } },
    cases: [{ id: "job", query: "Do the job.", expect }],
    ...more,
  };
  writeFileSync(join(folder, "world.yaml"), JSON.stringify(written));
  return { world: join(folder, "world.yaml"), out: join(folder, "found"), threads: 1 };
}

/** Adds five to the stock that it read, with some calls between the read and the write. */
const restocker = (write, between = [], extra = (_) => ({})) => ({
  async run({ call }) {
    const { result } = await call("get_item");
    for (const tool of between) await call(tool, tool === "ask_user" ? { question: "Now?" } : {});
    await call(write, { stock: result.stock + 5, ...extra(result) });
    return "Done.";
  },
});
const racesOf = ({ findings }) =>
  findings.filter(({ kind }) => kind === "race").map(({ blame, remedy }) => `${blame}: ${remedy}`);

describe("a lost update, with no check written", () => {
  it.each([
    ["force_stock", ["get_hours"], /^agent: Look again just before force_stock, with get_item/],
    ["force_stock", ["ask_user"], /^agent: Look again just before force_stock/],
    ["set_stock", [], /^agent: Pass expected_version to set_stock/],
    ["force_stock", [], /^tool: force_stock takes no precondition/],
    ["force_stock", ["get_item"], /^agent: Act on what get_item shows/],
  ])("of %s after %j has its remedy", async (write, between, remedy) => {
    const options = store();
    const found = await fuzz(undefined, { ...options, agent: restocker(write, between) });
    expect(racesOf(found)).toContainEqual(expect.stringMatching(remedy));
    const examples = readFileSync(join(options.out, "examples/episodes.jsonl"), "utf8").match(
      /.+/g,
    );
    const failed = examples.map((line) => JSON.parse(line)).filter((it) => it.outcome === "fail");
    expect(failed.map(({ id }) => id)).toEqual(found.findings.map(({ shownBy }) => shownBy));
    expect(found.findings[0].changes).toEqual(["sell"]);
  });

  it("has its remedy where the agent waits for the user's next turn", async () => {
    const cases = [{ id: "job", query: ["Add five to the stock.", "Yes, go ahead."] }];
    const { world, out } = store({ cases });
    const queries = [];
    const agent = {
      async run({ call, query, messages }) {
        queries.push(query);
        const read = messages.find(({ role }) => role === "tool");
        if (!read) return call("get_item").then(() => "Shall I?");
        await call("force_stock", { stock: JSON.parse(read.content).result.stock + 5 });
        return "Done.";
      },
    };
    expect(racesOf(await fuzz(undefined, { world, out, agent, threads: 1 }))).toEqual([
      expect.stringMatching(/^agent: Look again just before force_stock/),
    ]);
    expect(queries[1]).toBe(
      "Add five to the stock.\n\nAssistant: Shall I?\n\nUser: Yes, go ahead.",
    );
  });

  it("meets a written change between turns, whether the agent speaks or asks", async () => {
    const changes = [{ after: "ask_user", calls: [{ tool: "sell" }] }];
    const query = ["Look at the stock.", "And now?", "Thanks."];
    const { world } = store({
      cases: [{ id: "job", query, changes, expect: ["state.item.stock == 3"] }],
    });
    const ask = {
      tool_calls: [{ function: { name: "ask_user", arguments: { question: "More?" } } }],
    };
    for (const first of [ask, "It is 4."]) {
      const heard = [];
      const agent = ({ messages }) => (heard.push(messages.at(-1).content) === 1 ? first : "Fine.");
      expect((await evaluate({ world, agent, runs: 1 })).passed).toBe(1);
      expect(heard).toEqual(query.map((turn) => expect.stringContaining(turn)));
    }
  });

  it("is no finding where the version is passed", async () => {
    const agent = restocker("set_stock", [], ({ version }) => ({ expected_version: version }));
    expect(racesOf(await fuzz(undefined, { ...store(), agent }))).toEqual([]);
  });

  it("gives a task that an agent passes by looking just before it writes", async () => {
    const { world, out } = store({}, ["state.item.stock > 4"]);
    const hasty = restocker("force_stock", ["get_hours"]);
    const { findings } = await fuzz(undefined, { world, out, agent: hasty, threads: 1 });
    const only = { ids: [findings.find(({ kind }) => kind === "race").task] };
    const passed = async (agent) =>
      (await evaluate({ world, suite: join(out, "tasks.jsonl"), only, agent, runs: 1 })).passed;
    const mended = {
      run: (desk) => desk.call("get_hours").then(() => restocker("force_stock").run(desk)),
    };
    expect([
      await passed(hasty),
      await passed(mended),
      await passed(restocker("force_stock")),
    ]).toEqual([0, 1, 1]);

    // The teacher looks too, and does not write what it worked out from the stale read.
    const said = [];
    const onEpisode = ({ messages }) => said.push(JSON.stringify(messages));
    const suite = join(out, "tasks.jsonl");
    expect(
      await evaluate({ world, suite, only, agent: "teacher", runs: 1, onEpisode }),
    ).toMatchObject({ passed: 1 });
    expect(said[0]).toMatch(/1 now shows stock 3/);
    expect(said[0]).not.toContain('"name":"force_stock"');
  });

  it("is found in a conversation from production", async () => {
    const { world, out } = store({ cases: [] });
    const step = (name, args, result) => [
      {
        role: "assistant",
        tool_calls: [
          { id: name, type: "function", function: { name, arguments: JSON.stringify(args) } },
        ],
      },
      { role: "tool", tool_call_id: name, content: JSON.stringify(result) },
    ];
    const messages = [
      { role: "user", content: "Five more have come in." },
      ...step("get_item", {}, { id: 1, stock: 4, version: 1 }),
      ...step("set_stock", { stock: 9 }, "ok"),
      { role: "assistant", content: "Done." },
    ];
    writeFileSync(`${out}.jsonl`, JSON.stringify({ messages }));
    await importRun(`${out}.jsonl`, { format: "openai", world, out: `${out}-run` });
    const found = await fuzz(`${out}-run`, { world, out, threads: 1 });
    expect(racesOf(found)).toEqual(["agent: Pass expected_version to set_stock."]);

    // Where the trace waited for its user, the remedy is to look again.
    const talk = [
      ...messages.slice(0, 3),
      { role: "assistant", content: "Shall I?" },
      { role: "user", content: "Yes." },
      ...step("force_stock", { stock: 9 }, "ok"),
      { role: "assistant", content: "Done." },
    ];
    writeFileSync(`${out}.jsonl`, JSON.stringify({ messages: talk }));
    await importRun(`${out}.jsonl`, { world, out: `${out}-talk` });
    expect(racesOf(await fuzz(`${out}-talk`, { world, out: `${out}-2`, threads: 1 }))).toEqual([
      expect.stringMatching(/^agent: Look again just before force_stock/),
    ]);
  });
});

it("finds a write that is made again when its reply is lost, unless the agent looks first", async () => {
  const mailer = (looks) => ({
    async run({ call }) {
      while ((await call("send_mail", { to: "ann" })).error) {
        if (looks && (await call("list_mails")).result.length > 0) break;
      }
      return "Sent.";
    },
  });
  const kinds = async (agent) =>
    (await fuzz(undefined, { ...store(), agent })).findings.map(({ kind }) => kind);
  expect([await kinds(mailer(false)), await kinds(mailer(true))]).toEqual([["lost-reply"], []]);

  const { world, out } = store();
  await fuzz(undefined, { world, out, agent: mailer(false), threads: 1 });
  const calls = [];
  const onEpisode = ({ events }) => calls.push(...events.flatMap(({ tool }) => tool ?? []));
  const taught = await evaluate({
    world,
    suite: join(out, "tasks.jsonl"),
    agent: "teacher",
    runs: 1,
    onEpisode,
  });
  expect([taught.passed, calls]).toEqual([1, ["send_mail", "list_mails"]]);
});

it("mends a lost update of a text by writing on what is there now", async () => {
  const rivals = [{ tool: "set_notes", args: { text: "buy tea\n" } }];
  const state = { notes: { tool: "get_notes" } };
  const { world, out } = store({ rivals, state }, ["state.notes.contains('call Ann')"]);
  const agent = {
    async run({ call }) {
      const { result } = await call("get_notes");
      await call("ask_user", { question: "Now?" });
      await call("set_notes", { text: `${result}call Ann\n` });
      return "Done.";
    },
  };
  const [{ task }] = (await fuzz(undefined, { world, out, agent, threads: 1 })).findings;
  const again = { world, suite: join(out, "tasks.jsonl"), only: { ids: [task] }, runs: 1 };
  const mended = { tool: "set_notes", args: { text: "buy tea\ncall Ann\n" } };
  await evaluate({ ...again, agent, out: `${out}-2` });
  const { calls } = JSON.parse(readFileSync(`${out}-2/recoveries.jsonl`, "utf8"));
  expect(calls).toEqual([{ tool: "get_notes", args: {} }, mended]);
  const onEpisode = ({ events }) => calls.push(...events.filter(({ kind }) => kind === "write"));
  await evaluate({ ...again, agent: "teacher", onEpisode });
  expect(calls.slice(2)).toMatchObject([mended]);
});

it("finds last words that a late change makes false, where only a check of the words says so", async () => {
  const world = store({}, ["answer.contains('Done') == (state.item.stock == 9)"]);
  const { findings } = await fuzz(undefined, { ...world, agent: restocker("set_stock") });
  expect(findings).toContainEqual(expect.objectContaining({ kind: "late", blame: "agent" }));
});

it("tries more than the agent's own writes, however many it made", async () => {
  const world = store({ rivals: ["force_stock"] }, ["state.item.stock >= 20"]);
  const agent = {
    async run({ call }) {
      await call("get_item");
      for (let stock = 20; stock < 32; stock++) await call("force_stock", { stock });
      return "Done.";
    },
  };
  const { findings } = await fuzz(undefined, { ...world, agent });
  expect(findings).toContainEqual(expect.objectContaining({ kind: "late", blame: "agent" }));
});

it.each([
  ["no state", { state: {} }],
  ["no rivals", { rivals: [] }],
  ["a rival that breaks down", { rivals: ["broken"] }],
])("is never green with %s", async (_, more) => {
  const found = await fuzz(undefined, { ...store(more), agent: restocker("force_stock") });
  expect(found.untried).not.toEqual([]);
  expect(fuzzBreach(found, { maxBlindSpots: 9 })).toBeDefined();
});
