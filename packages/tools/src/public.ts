// What `detour/tools` gives to users. Each name here is kept in every later release.
export {
  atlas,
  type ListedTool,
  openToolbox,
  readToolSettings,
  type Toolbox,
  type ToolSettings,
} from "./index.ts";
