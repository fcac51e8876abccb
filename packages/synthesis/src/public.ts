// What `detour/synthesis` gives to users. Each name here is kept in every later release.
export { type Finding, loadDomainFolders, type StageCount } from "./index.ts";
