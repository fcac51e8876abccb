export { BASELINES } from "./agents/baselines.ts";
export { modelAgent } from "./agents/model-agent.ts";
export { type Planning, startPlanning } from "./agents/planning-agents.ts";
export { EpisodeStore, readEpisodes, readTokens } from "./episode-store.ts";
export { type RollOutOptions, rollOut } from "./roll-out.ts";
export {
  type EpisodeJob,
  type EpisodeResult,
  type EpisodeSetup,
  episodeJob,
  runEpisode,
} from "./run-episode.ts";
