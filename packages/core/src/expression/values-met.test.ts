import { expect, test } from "vitest";
import { Evaluator } from "./expression.ts";
import { valuesMet } from "./values-met.ts";

const state = { seats: [1, 2, 3, 4, 5], rooms: { A: { open: false } }, limit: 3 };

test.for([
  ["state.limit > 0 && state.limit > 5", ["state.limit 3"]],
  ["state.seats.all(n, n <= state.limit)", ["n 4", "n 4", "state.limit 3"]],
  ["!state.seats.exists(n, n == 2)", ["n 2", "n 2"]],
  ["state.seats.exists(n, n > 9)", ["state.seats [1,2,3,4,5]"]],
  ["state.rooms.exists(id, state.rooms[id].open)", ['id "A"', "state.rooms[id].open false"]],
  ["state.rooms.B.open == true", ["state.rooms.B.open undefined"]],
] as const)("%s is decided by %j", ([condition, expected]) => {
  const met = valuesMet(condition, new Evaluator({ state }));
  expect(met.map(({ source, value }) => `${source} ${JSON.stringify(value)}`)).toEqual(expected);
});

test("a condition too costly to go through again gives no false values", () => {
  const seats = Array.from({ length: 3_000 }, (_, at) => at);
  const condition = "seats.all(a, seats.all(b, a + b < 5998))";
  expect(valuesMet(condition, new Evaluator({ seats }))).toEqual([]);
});
