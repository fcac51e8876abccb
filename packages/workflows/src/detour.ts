// The root export, `detour`: what most programs need. The rest is under `detour/<package>`.
export {
  type Agent,
  type Blueprint,
  connectDomain,
  connectTool,
  type Domain,
  defineDomain,
  type Episode,
  find,
  refuse,
  type Scenario,
  type Task,
  toolsFor,
} from "@detour/core";
