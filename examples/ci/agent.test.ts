// A gate in your own test suite. Put your agent where "replanner" is.
import { evaluate } from "detour";
import { expect, test } from "vitest";

test("the agent copes when the world changes", async () => {
  const result = await evaluate({ agent: "replanner", limit: 20, runs: 1 });

  const failures = result.rows.flatMap(({ id, diagnosis, error }) =>
    diagnosis || error ? `${id}: ${error ?? diagnosis?.reason}` : [],
  );
  // Coverage first: episodes that broke off are left out of the score.
  expect(result.coverage, failures.join("\n")).toBe(1);
  expect(result.sets?.rate, failures.join("\n")).toBeGreaterThanOrEqual(0.8);
});
