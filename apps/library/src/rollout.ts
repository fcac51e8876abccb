// What `detour/rollout` gives to users.
export {
  BASELINES,
  type EpisodeJob,
  type EpisodeResult,
  modelAgent,
  type OwnAgent,
  readEpisodes,
  runEpisode,
} from "@detour/rollout";
