export { generatedWorlds } from "./generated/index.ts";
export { arenaDomains, builtInDomains } from "./registry.ts";
export { travelMicro2 } from "./travel/micro-2/index.ts";
