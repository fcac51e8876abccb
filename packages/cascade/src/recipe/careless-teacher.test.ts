import { refineEpisode, ruleEditor } from "@detour/cascade";
import type { Agent, Episode, Task } from "@detour/core";
import { travelMicro2 as domain } from "@detour/domains";
import { generateTasks } from "@detour/injector";
import { BASELINES, episodeJob, runEpisode } from "@detour/rollout";
import { expect, test } from "vitest";
import { countCalls } from "../refine/refine-into.ts";
import { carelessTeacher } from "./careless-teacher.ts";

const play = async (task: Task, agent: Agent) =>
  (await runEpisode(episodeJob(task), { domain, agent })).episode;

const forgetsALimit = ({ events }: Episode) =>
  events.some((event) => event.type === "call" && "to" in event.args && !event.args.maxPrice);

test("refinement takes out the careless teacher's waste, but not the limits that it forgot", async () => {
  const episodes: Record<"raw" | "refined" | "careful", Episode[]> = {
    ...{ raw: [], refined: [], careful: [] },
  };
  for await (const task of generateTasks({ domains: [domain], count: 48, seed: 1 })) {
    const episode = await play(task, carelessTeacher(domain));
    expect(episode.error).toBeUndefined();
    expect(await play(task, carelessTeacher(domain))).toEqual(episode);
    if (episode.outcome !== "pass") continue;
    episodes.raw.push(episode);
    episodes.refined.push(await refineEpisode({ task, domain, episode }, ruleEditor));
    episodes.careful.push(await play(task, BASELINES.replanner(domain)));
  }
  const { raw, refined, careful } = episodes;
  expect(raw.length).toBeGreaterThan(10);
  expect(raw.length).toBeLessThan(38);
  expect(countCalls(raw)).toBeGreaterThan(1.5 * countCalls(careful));
  expect(countCalls(refined)).toBeLessThan(1.1 * countCalls(careful));
  expect(refined.some(forgetsALimit)).toBe(true);
});
