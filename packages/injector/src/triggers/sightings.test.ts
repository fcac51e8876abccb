import { connectDomain } from "@detour/environments";
import { expect, it } from "vitest";
import { z } from "zod";
import { disrupt } from "./disruption.ts";
import { inject } from "./injected-environment.ts";

it("sees an entry that a change added to a list, after the agent has added its own", async () => {
  let refunds = [];
  const tool = { description: "", input: z.object({}) };
  const domain = connectDomain({
    name: "shop",
    tools: {
      refund: { ...tool, kind: "write", run: () => void refunds.push(30) },
      list: { ...tool, kind: "read", run: () => refunds },
    },
    reset: (state) => ({ refunds } = state),
    read: () => ({ refunds }),
    patch: ({ value }) => (refunds = value),
  });
  const effects = [{ set: "state.refunds", to: "state.refunds + [30]" }];
  const triggers = disrupt({ id: "rival", cue: { before: "refund" } }, effects);
  const world = inject(await domain.open({ state: { refunds: [] } }), triggers);
  const sees = async (tool) =>
    (await world.call({ tool, args: {} })).events.some(({ type }) => type === "seen");
  expect([await sees("refund"), await sees("list")]).toEqual([false, true]);
});
