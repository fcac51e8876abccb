// Three servers that nobody here wrote, each from its cases to tasks that tell two agents apart.
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { evaluate, fuzz } from "@detour/workflows";
import { expect, it } from "vitest";
import { careful, hasty } from "../../examples/worlds/scripted-agents.mjs";
import { freshFolder, ROOT } from "../support/run-cli.ts";

// Each rival costs a start of the server, so only some are let in.
it.each([
  ["memory", ["delete_relations"], ["biting"]],
  ["filesystem", ["write_file", "move_file"], ["biting", "biting"]],
  ["desk", ["update_person"], ["biting"]],
])(
  "finds the hasty agent's blind spots on %s, and none of the careful one",
  async (name, rivals, futures) => {
    const folder = freshFolder();
    cpSync(join(ROOT, "examples/worlds"), folder, { recursive: true });
    const world = join(folder, `${name}.yaml`);
    const text = readFileSync(world, "utf8");
    expect(text.split("\n").length).toBeLessThan(40);
    writeFileSync(world, `${text.replaceAll("../../", ROOT)}rivals: [${rivals}]\n`);

    const found = [];
    for (const agent of [hasty, careful]) {
      const out = join(folder, agent.name);
      expect(await evaluate({ world, agent, runs: 1, out })).toMatchObject({ passAt1: 1 });
      found.push(await fuzz(out, { world, out: `${out}-fuzz`, threads: 1 }));
    }
    const blind = found[0].findings.filter(({ verdict }) => verdict === "blind");
    expect(blind.map(({ future }) => future)).toEqual(futures);
    expect(found[1]).toMatchObject({ episodes: 1, blindSpots: 0, uncertified: [] });

    const only = { ids: blind.map(({ task }) => task) };
    const derived = { world, suite: join(folder, "hasty-fuzz/tasks.jsonl"), only, runs: 1 };
    expect(await evaluate({ ...derived, agent: hasty })).toMatchObject({ passAt1: 0, coverage: 1 });
    expect(await evaluate({ ...derived, agent: careful })).toMatchObject({
      passAt1: 1,
      coverage: 1,
    });
  },
);
