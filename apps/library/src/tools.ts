// What `detour/tools` gives to users.
export {
  atlas,
  type ListedTool,
  openToolbox,
  type Toolbox,
  type ToolSettings,
} from "@detour/tools";
