// What `detour/cascade` gives to users. Each name here is kept in every later release.
export {
  type Editor,
  modelEditor,
  refineEpisode,
  ruleEditor,
  type Selection,
  selectTasks,
} from "./index.ts";
