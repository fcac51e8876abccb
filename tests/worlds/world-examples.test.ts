// Three servers that nobody here wrote, each from its cases to tasks that tell two agents apart.
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { evaluate, fuzz } from "@detour/workflows";
import { expect, it } from "vitest";
import { careful, hasty } from "../../examples/worlds/scripted-agents.mjs";
import { freshFolder, ROOT } from "../support/run-cli.ts";
import { IS_SWEEP } from "../support/sweep.ts";

it.each([
  ["memory", ["delete_relations"]],
  ["filesystem", ["write_file"]],
  // Each try starts its server anew. tests/conformance has fuzz on a REST server.
  ...(IS_SWEEP ? [["desk", ["update_person"]]] : []),
])(
  "finds that the hasty agent misses a late change on %s, and the careful one does not",
  async (name, rivals) => {
    const folder = freshFolder();
    cpSync(join(ROOT, "examples/worlds"), folder, { recursive: true });
    const world = join(folder, `${name}.yaml`);
    const text = readFileSync(world, "utf8");
    expect(text.split("\n").length).toBeLessThan(40);
    writeFileSync(world, `${text.replaceAll("../../", ROOT)}rivals: [${rivals}]\n`);

    const found = [];
    for (const agent of [hasty, careful]) {
      found.push(
        await fuzz(undefined, {
          world,
          agent,
          out: join(folder, `${agent.name}-fuzz`),
          threads: 1,
        }),
      );
    }
    const late = found[0].findings.filter(({ kind }) => kind === "late");
    expect(late).toMatchObject([{ blame: "agent", changes: rivals }]);
    expect(found[1]).toMatchObject({ episodes: 1, untried: [] });
    expect(found[1].findings.filter(({ kind }) => kind === "late")).toEqual([]);

    const only = { ids: late.map(({ task }) => task) };
    const derived = { world, suite: join(folder, "hasty-fuzz/tasks.jsonl"), only, runs: 1 };
    expect(await evaluate({ ...derived, agent: hasty })).toMatchObject({ passAt1: 0, coverage: 1 });
    expect(await evaluate({ ...derived, agent: careful })).toMatchObject({
      passAt1: 1,
      coverage: 1,
    });
  },
);
