// What `detour/worlds` gives to users.
export type { Ending } from "@detour/core";
