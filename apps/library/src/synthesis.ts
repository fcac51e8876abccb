// What `detour/synthesis` gives to users.
export { type Finding, loadDomainFolders, type StageCount } from "@detour/synthesis";
