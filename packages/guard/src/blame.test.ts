import { guard } from "detour/guard";
import { describe, expect, it } from "vitest";

/** The note on the last words, after a write that takes a read's result from `before` to `after`. */
async function noteAfter({ before, after, read = {}, tool = "change_room", args, result = "ok" }) {
  let state = before;
  const own = {
    list_rooms: () => (state instanceof Error ? Promise.reject(state) : state),
    [tool]() {
      state = after;
      return result;
    },
  };
  const { tools, review } = guard(own, { reads: ["list_rooms"] });
  await tools.list_rooms(read);
  await tools[tool](args);
  return review();
}

const room = (fields) => [{ id: 1, ...fields }];
const file = { read: { path: "/a" }, before: "one\n" };

describe("what changes with a write", () => {
  it.each(
    Object.entries({
      "a field of the record that it names": {
        before: room({ status: "free", total: 10 }),
        after: room({ status: "taken", total: 47 }),
        args: { room_id: 1 },
      },
      "a text about the same thing": {
        read: { repo: "r" },
        before: "a",
        after: "b",
        args: { repo: "r" },
      },
      "the text that it wrote": {
        ...file,
        after: "one\ntwo\n",
        args: { path: "/a", content: "one\ntwo\n" },
      },
      "the text that it appended": {
        ...file,
        after: "one\none\n2\n",
        args: { path: "/a", content: "one\n2\n" },
      },
      "a row that moves up a page": {
        before: [{ id: 1 }, { id: 2 }],
        after: [{ id: 2 }, { id: 3 }],
        args: { id: 1 },
      },
      "a deletion": {
        read: { id: 1 },
        before: { id: 1 },
        after: new Error("KeyError"),
        args: { id: 1 },
      },
      "a cancellation that it asked for": {
        before: room({ status: "free" }),
        after: room({ status: "cancelled" }),
        tool: "cancel_room",
        args: { id: 1 },
      },
      "rows that a statement changes": {
        before: room({ n: 1 }),
        after: [...room({ n: 9 }), { id: 2, n: 0 }],
        tool: "sql",
        args: { query: "CALL restock()" },
      },
    }),
  )("is the agent's doing: %s", async (_, story) => {
    expect(await noteAfter(story)).toBeUndefined();
  });

  it.each(
    Object.entries({
      "a new record that is not as the result showed it": {
        before: [],
        after: room({ status: "on hold" }),
        args: {},
        result: { id: 1, status: "accepted" },
      },
      "a number that is not the one written": {
        before: room({ beds: 9 }),
        after: room({ beds: 1 }),
        args: { id: 1, beds: 2 },
      },
      "a text that is not the one written": {
        ...file,
        after: "one\ntwo\nthree\n",
        args: { path: "/a", content: "one\ntwo\n" },
      },
      "a number that is not the one written, by a tool of no kind": {
        before: room({ beds: 9 }),
        after: room({ beds: 1 }),
        tool: "resize",
        args: { id: 1, beds: 2 },
      },
      "another file": { ...file, after: "two\n", args: { path: "/b", content: "x" } },
      "a cancellation that it did not ask for": {
        before: room({ status: "free" }),
        after: room({ status: "cancelled" }),
        args: { id: 1 },
      },
      "a record that its own refers to": {
        before: [...room({ wing: "W1" }), { id: "W1", open: true }],
        after: [...room({ wing: "W1" }), { id: "W1", open: false }],
        args: { id: 1 },
      },
      "a new row that has nothing to do with it": {
        before: room({}),
        after: [...room({}), { id: 2 }],
        args: { id: 1 },
      },
    }),
  )("does not vanish into the baseline: %s", async (_, story) => {
    expect(await noteAfter(story)).toContain("something has changed");
  });
});
