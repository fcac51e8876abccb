// A tiny domain for tests of attempts, triggers and the certifier: crates go through gates.
import { type Blueprint, defineDomain, find, refuse, toolsFor } from "detour/core";
import { dependencyBlock } from "detour/injector";
import { z } from "zod";

const state = z.object({
  gates: z.record(
    z.string(),
    z.object({ open: z.boolean(), crates: z.number().min(0), site: z.string(), at: z.number() }),
  ),
  queue: z.array(z.string()),
});
const tool = toolsFor(state);

export const yard = defineDomain({
  name: "yard",
  state,
  tools: {
    look: tool.read({
      description: "Read a gate.",
      input: z.object({ gate: z.string() }),
      run: ({ gate }, { state }) => find(state.gates, gate, "gate"),
    }),
    send: tool.write({
      description: "Send a crate through a gate.",
      input: z.object({ gate: z.string() }),
      minutes: 5,
      run({ gate }, { state }) {
        const chosen = find(state.gates, gate, "gate");
        chosen.crates += 1;
        if (!chosen.open) refuse("The gate is shut.");
        return "sent";
      },
    }),
  },
  search: {
    moves: ({ gates }, _, { now }) => (now > 60 ? [] : Object.keys(gates).map(send)),
  },
});

export const send = (gate: string) => ({ tool: "send", args: { gate } });
export const look = (gate: string) => ({ tool: "look", args: { gate } });

/** One crate must go through an open gate, and the first gate that is tried shuts. */
export function yardBlueprint(changes: Partial<Blueprint> = {}) {
  const gate = () => ({ open: true, crates: 0, site: "north", at: 0 });
  return {
    time: { start: "2027-03-04T09:00:00Z", zone: "UTC" },
    query: "Send one crate.",
    user: {
      persona: "",
      facts: [{ topic: "the password", keywords: ["password"], answer: "It is otter." }],
    },
    goal: {},
    state: { gates: { a: gate(), b: gate() }, queue: ["a", "b"] },
    triggers: dependencyBlock({
      cue: { before: "send", when: "call.args.gate in state.gates" },
      open: "state.gates[call.args.gate].open",
    }),
    checklist: {
      goal: [{ name: "sent", when: "values(state.gates).exists(g, g.open && g.crates > 0)" }],
      harm: [{ name: "sent two", when: "sum(values(state.gates).map(g, g.crates)) > 1" }],
    },
    nominal: [send("a")],
    reveal: [look("a")],
    ...changes,
  };
}
