import type { Domain } from "@detour/core";

export { travelMicro } from "./travel/micro/index.ts";

/** The domains of the arena suite. */
export const arenaDomains: readonly Domain[] = [];
