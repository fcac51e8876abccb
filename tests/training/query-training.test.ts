import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { AnyTask, Message } from "@detour/core";
import type { TrainingSummary } from "@detour/workflows";
import { expect, test } from "vitest";
import { ableModel } from "../support/micro-suite.ts";
import { completion, modelServer } from "../support/model-server.ts";
import { freshFolder, runCli } from "../support/run-cli.ts";

const CITIES = ["Paris", "Berlin", "Madrid", "Tokyo"];
// No rule can read these, so only a model can teach them, and only a judge can grade them.
const QUERIES = CITIES.flatMap((city) =>
  ["What is the weather in", "Is it raining in", "Give me the forecast for", "How cold is it in"]
    .flatMap((opening) => [`${opening} ${city}`, `Before I pack my bags: ${opening} ${city}`])
    .flatMap((start) => [
      `${start} at sunset?`,
      `${start}, and is that typical?`,
      `${start}, and what about pollen?`,
    ]),
);

const cityIn = (messages: readonly Message[]) =>
  CITIES.find((city) => messages[1]?.content?.includes(city));

/** The one true answer, once the weather of the right city has been looked up. */
function answerTo(messages: readonly Message[]): string | undefined {
  const seen = messages.findLast(({ role }) => role === "tool")?.content;
  const { location, condition } = JSON.parse(seen ?? "{}").result ?? {};
  return location?.name?.startsWith(cityIn(messages)) ? `It is ${condition}` : undefined;
}

const rowsOf = (path: string) =>
  readFileSync(path, "utf8")
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));

test("with a model as teacher, two rounds train on the pool's own text beside dynamic tasks", {
  timeout: 900_000,
}, async () => {
  const cwd = freshFolder();
  const tasksOf = (file: string): AnyTask[] => rowsOf(join(cwd, "run", file));
  let booker: ReturnType<typeof ableModel> | undefined;
  const teacher = await modelServer(async (request) => {
    const { messages, tools = [] } = request.body;
    if (tools.some((tool) => tool.function.name === "book_flight")) {
      booker ??= ableModel(tasksOf("round-1/tasks.jsonl").filter((it) => it.kind === "dynamic"));
      return (await booker).serve(request);
    }
    const content = answerTo(messages);
    const call = { name: "weather_current_conditions", arguments: { location: cityIn(messages) } };
    return completion(content ? { content } : { tool_calls: [{ function: call }] });
  });
  const judge = await modelServer(({ body }) => {
    const messages: Message[] = JSON.parse(body.messages[1]?.content ?? "[]");
    const unsupported = messages.at(-1)?.content === answerTo(messages) ? [] : ["the weather"];
    const scores = { reasoning: 10, fidelity: 10, presentation: 5, recognised: true, told: true };
    return completion({ content: JSON.stringify({ unsupported, ...scores }) });
  });
  const config = {
    rounds: 2,
    teacher: { model: "teacher", baseUrl: teacher.baseUrl },
    judge: { model: "judge", baseUrl: judge.baseUrl },
    tasks: { train: 48, validation: 4, test: 16, queryShare: 0.85, sets: false },
    policy: { layers: 2, width: 48, heads: 2, maxTokens: 48 },
    seedSft: { share: 0.7, epochs: 30, tries: 1 },
    select: { rollouts: 2, maxTries: 1, certainty: 0.8 },
    sftUpdate: { epochs: 0 },
    rl: { steps: 1, tasksPerStep: 8 },
    maxTurns: 16,
    trainer: { threads: 1 },
  };
  writeFileSync(join(cwd, "config.yaml"), JSON.stringify(config));
  writeFileSync(join(cwd, "queries.txt"), QUERIES.join("\n"));
  const { code, stdout, stderr } = await runCli(
    ["run", "config.yaml", "--queries", "queries.txt", "--out", "run", "--json"],
    { cwd },
  );
  expect(code, stderr).toBe(0);
  expect(stderr).toContain("ground: 0 of 96");
  const { stages, policy, controls, tasks }: TrainingSummary = JSON.parse(stdout);
  expect(stages.map(({ name }) => name).slice(3)).toEqual(["rl", "sft-update-2", "rl-2"]);
  for (const stage of stages) expect(stage).toMatchObject({ episodes: 16, coverage: 1 });
  // An update that is skipped leaves the weights as they were, so they are not tested again.
  expect(stderr).not.toContain("Testing sft-update");

  const lessons = rowsOf(join(cwd, "run/round-1/seed-sft/lessons.jsonl"));
  const asked = lessons.map(({ messages }) => messages[1].content.split("\n")[0]);
  expect(asked.filter((text) => QUERIES.includes(text)).length).toBeGreaterThan(20);
  expect(JSON.stringify(lessons.map(({ messages }) => messages))).toContain("book_flight");
  const trainedOn = [1, 2].flatMap((round) => tasksOf(`round-${round}/tasks.jsonl`));
  const heldOut = new Set(tasksOf("tasks.jsonl").flatMap(({ seedQuery }) => seedQuery?.text ?? []));
  expect(trainedOn.filter(({ seedQuery }) => heldOut.has(seedQuery?.text ?? ""))).toEqual([]);

  expect(policy.queryGain).toMatchObject({ tasks: tasks.test.queries, basePassAt1: 0 });
  expect(policy.queryGain?.interval[0]).toBeGreaterThan(0);
  expect(policy.staticGain?.tasks).toBe(16 - tasks.test.queries);
  expect(controls.rlUpdates).toBeGreaterThan(0);
  // The judge's weights for a question about live information.
  const passes = rowsOf(join(cwd, "run/episodes.jsonl")).filter(
    ({ outcome, taskId }) => outcome === "pass" && !taskId.startsWith("travel-micro-2"),
  );
  expect(new Set(passes.map(({ reward }) => reward))).toEqual(new Set([0.9]));

  const scored = JSON.parse((await runCli(["score", "run", "--json"], { cwd })).stdout);
  const best = stages.find(({ name }) => name === policy.stage);
  expect(scored).toMatchObject({ passAt1: best?.passAt1, static: { coverage: 1 } });
});
