export { BASELINES, baselineNamed } from "./agents/baselines.ts";
export { modelAgent } from "./agents/model-agent.ts";
export type { OwnAgent } from "./agents/own-agent.ts";
export { type Planning, startPlanning } from "./agents/planning-agents.ts";
export { type AgentSpec, type EpisodePlan, episodePlanSchema } from "./episode-plan.ts";
export { createEpisodeRunner, type EpisodeRunner } from "./episode-runner.ts";
export { EpisodeStore, readEpisodes, readTokens } from "./episode-store.ts";
export { rollOut } from "./roll-out.ts";
export {
  type EpisodeJob,
  type EpisodeResult,
  episodeJob,
  runEpisode,
} from "./run-episode.ts";
