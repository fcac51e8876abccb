import { guard } from "detour/guard";
import { describe, expect, it, onTestFinished, vi } from "vitest";

const HELD = expect.stringContaining("Held by the guard");
const fail = (message) => {
  throw new Error(message);
};

/** A guard whose one read has given `before`, and from now on gives `after`. */
async function afterReading(before, after) {
  const results = [before];
  const look = async () => {
    const result = results.pop() ?? after;
    return typeof result === "function" ? result() : result;
  };
  const guarded = guard({ look, act: async () => "done" }, { reads: ["look"] });
  await guarded.tools.look({}).catch(() => {});
  return guarded.tools;
}

describe("between a read and a final step", () => {
  const text = (words) => ({ content: [{ type: "text", text: words }] });
  const resource = (words) => ({
    content: [{ type: "resource", resource: { uri: "a:", text: words } }],
  });
  const long = "a line\n".repeat(99);

  it.each([
    [
      "a stock",
      { sku: "mug", stock: 4 },
      { sku: "mug", stock: 1 },
      "stock of mug was 4 and is now 1",
    ],
    ["a new row", [], [{ id: 7 }], "look 7 is new"],
    [
      "a row on a page",
      { items: [{ id: 1, n: 1 }] },
      { items: [{ id: 1, n: 2 }] },
      "was 1 and is now 2",
    ],
    ["a row's time", [{ id: 1, time: "9:00" }], [{ id: 1, time: "9:30" }], "9:30"],
    ["the end of a long text", long, `${long}more`, "more"],
    ["a text part", text("red"), text("blue"), "blue"],
    ["an embedded resource", resource("red"), resource("blue"), "blue"],
    [
      "structured content",
      { structuredContent: { n: 1 } },
      { structuredContent: { n: 2 } },
      "now 2",
    ],
    ["a record that is gone", { id: 1 }, () => fail("Not found"), "is now refused (Not found)"],
    ["a record that has come", () => fail("Not found"), { id: 1 }, "now gives a result"],
    ["a read that fails", { id: 1 }, () => fail("socket hang up"), "could not check look (socket"],
    ["a value that never rests", "0", () => String(Math.random()), "has changed"],
  ])("it holds the step once over %s", async (_, before, after, words) => {
    const tools = await afterReading(before, after);
    expect(await tools.act({})).toContain(words);
    expect(await tools.act({})).toBe("done");
  });

  it.each([
    ["rows in another order", [{ id: 1 }, { id: 2 }], [{ id: 2 }, { id: 1 }]],
    ["a new cursor", { nextCursor: "a" }, { nextCursor: "b" }],
    ["a clock in a text", "size: 1\naccessed: 9:00", "size: 1\naccessed: 9:01"],
  ])("it lets pass %s", async (_, before, after) => {
    expect(await (await afterReading(before, after)).act({})).toBe("done");
  });

  it("gives up on a read that never answers", async () => {
    vi.useFakeTimers();
    onTestFinished(() => vi.useRealTimers());
    const step = (await afterReading(1, () => new Promise(() => {}))).act({});
    await vi.advanceTimersByTimeAsync(30_000);
    expect(await step).toContain("no answer in 30 seconds");
  });

  it("does not take payment 2 for booking 2", async () => {
    const booking = { id: 2, status: "open" };
    const own = {
      get_booking: () => booking,
      get_payment: () => ({ id: 2, status: "void" }),
      confirm_booking: () => "done",
    };
    const { tools } = guard(own, { reads: ["get_booking", "get_payment"] });
    await tools.get_booking({ id: 2 });
    booking.status = "void";
    await tools.get_payment({ id: 2 });
    expect(await tools.confirm_booking({ id: 2 })).toContain('status of booking 2 was "open"');
  });

  it("tells the reads of one SQL tool by a test, and repeats no other call", async () => {
    const [row, made] = [{ id: 1, stock: 4 }, []];
    const sql = ({ query }) => (query.startsWith("SELECT") ? [row] : made.push(query));
    const { tools } = guard({ sql }, { reads: (_, { query }) => query.startsWith("SELECT") });
    await tools.sql({ query: "SELECT * FROM mugs" });
    row.stock = 1;
    expect([await tools.sql({ query: "UPDATE mugs SET stock = 2" }), made]).toEqual([HELD, []]);
  });
});

describe("a write with no answer", () => {
  function mailer(error) {
    const sent = [];
    const send = (mail) => (sent.push(mail) === 1 ? error() : "sent");
    return { sent, ...guard({ send, outbox: () => sent }, { reads: ["outbox"] }).tools };
  }

  it.each([
    ["a time-out", () => fail("timed out")],
    ["a throw", () => fail("oops")],
    ["an error result", () => ({ error: "502 Bad Gateway" })],
  ])("is not repeated after %s until the agent has looked", async (_, error) => {
    const { send, outbox } = mailer(error);
    await send({ to: "Al", body: "Hi" }).catch(() => {});
    expect(await send({ body: "Hi", to: "Al" })).toContain("Look first");
    expect(await send({ body: "Hi", to: "Al" })).toContain("Look first");
    expect(await send({ to: "Bo", body: "Hi" })).toBe("sent");
    await outbox();
    expect(await send({ to: "Al", body: "Hi" })).toBe("sent");
  });

  it.each([
    ["a refusal", "Invalid address", {}, {}, "sent"],
    [
      "the same idempotency key",
      "timed out",
      { idempotencyKey: "a" },
      { idempotencyKey: "a" },
      "sent",
    ],
    ["a new idempotency key", "timed out", { idempotencyKey: "a" }, { idempotencyKey: "b" }, HELD],
  ])("and %s", async (_, message, first, second, result) => {
    const { send } = mailer(() => fail(message));
    await expect(send(first)).rejects.toThrow(message);
    expect(await send(second)).toEqual(result);
  });
});
