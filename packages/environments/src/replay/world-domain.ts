import { type Domain, kindOfCall, openingSchema, parseInput } from "@detour/core";
import { Histories, type Stage } from "./histories.ts";
import { WorldEnvironment } from "./world-environment.ts";

export type Offered = Pick<Domain, "name" | "instructions" | "tools" | "rivals" | "functions">;

/** A world as a domain. Each attempt has instances of its own, but for those of one rehearsal. */
export function worldDomain(offered: Offered, stage: Stage): Domain {
  const { name, tools } = offered;
  const openingOf = (goal: unknown) =>
    parseInput(openingSchema, goal, `A task of the world ${name}`);
  return {
    ...offered,
    version: 1,
    timed: false,
    scenarios: [],
    mintsIds: true,
    isShared: stage.instances.isShared,
    // Nothing says which of its writes could be taken back.
    futures: { isFinal: (call) => kindOfCall(tools, call) === "write" },
    audit: () => [],
    async open({ goal }) {
      const histories = new Histories(stage, openingOf(goal));
      const root = await histories.root().catch(async (error) => {
        await histories.close();
        throw error;
      });
      return new WorldEnvironment(tools, histories, root);
    },
    async rehearse() {
      const minted = new Set<string>();
      let histories: Histories | undefined;
      return {
        minted,
        close: () => histories?.close(),
        async open({ goal }) {
          histories ??= new Histories(stage, openingOf(goal), minted);
          return new WorldEnvironment(tools, histories, await histories.root());
        },
      };
    },
  };
}
