// What `detour/rollout` gives to users. Each name here is kept in every later release.
export {
  BASELINES,
  type EpisodeResult,
  episodeJob,
  modelAgent,
  type OwnAgent,
  readEpisodes,
  runEpisode,
} from "./index.ts";
