import fc from "fast-check";
import { expect, it } from "vitest";
import { toJson } from "../json.ts";
import { editState } from "./edit-state.ts";
import { applyPatches, diffStates } from "./patches.ts";

const key = fc.constantFrom("a", "b", "c", "constructor");
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(null, 0, 1, "x"),
    fc.array(tie("value"), { maxLength: 3 }),
    fc.dictionary(key, tie("value"), { noNullPrototype: true }),
  ),
}));
const state = fc.dictionary(key, value, { noNullPrototype: true });

it("turns any state into any other by stored patches, and leaves the first alone", () => {
  const property = fc.property(state, state, (before, after) => {
    const frozen = JSON.stringify(before);
    const [draft, finish] = editState(before);
    for (const name of Object.keys(draft)) delete draft[name];
    Object.assign(draft, structuredClone(after));
    const edited = finish();
    expect(edited).toEqual(after);
    expect(applyPatches(before, toJson(diffStates(before, edited)))).toEqual(after);
    expect(JSON.stringify(before)).toBe(frozen);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

it("records only what an edit changed", () => {
  const before = { rooms: { a: { open: true }, b: { open: true } }, log: [1] };
  const [draft, finish] = editState(before);
  draft.rooms.b.open = false;
  expect(diffStates(before, finish())).toEqual([{ path: ["rooms", "b", "open"], value: false }]);
});

it("never writes to a prototype", () => {
  expect(() => applyPatches({}, [{ path: ["__proto__", "polluted"], value: 1 }])).toThrow(/has no/);
  expect(Object.getPrototypeOf(applyPatches({}, [{ path: ["__proto__"], value: { a: 1 } }]))).toBe(
    Object.prototype,
  );
});
